#include "data/import/doom/wads.h"

#include <stdio.h>
#include <string.h>

#include "data/import/base/array.h"
#include "data/import/search/search.h"
#include "data/level/surfaces.h"

/* The namespace that is in force after a lump. Markers such as F_START, FF_START and S_END change
 * it. */
static DoomNamespace namespace_after(DoomName name, DoomNamespace space)
{
    const char *word = name.text + 1 + (name.text[1] == name.text[0]);
    if (name.text[0] != 'F' && name.text[0] != 'S')
        return space;
    if (strcmp(word, "_START") == 0)
        return name.text[0] == 'F' ? NAMESPACE_FLATS : NAMESPACE_SPRITES;
    return strcmp(word, "_END") == 0 ? NAMESPACE_GLOBAL : space;
}

static void index_lumps(DoomWads *wads, const FileBytes *file)
{
    DoomNamespace space = NAMESPACE_GLOBAL;
    for (int i = 0; i < doom_directory_count(file); i++) {
        DoomLump lump = doom_directory_lump(file, i);
        space = namespace_after(lump.name, space);
        if (lump.data.size)
            hmput(wads->namespaces[space], lump.name, lump.data);
    }
}

/* Levels named ExMy need Doom's IWAD, and any others Doom II's. */
static bool find_iwad(const FileSearch *search, DoomName level, char found[PATH_MAX])
{
    static const char *const NAMES[2][2] = {{"doom2.wad", "freedoom2.wad"},
                                            {"doom.wad", "freedoom1.wad"}};
    static const char *const FOLDERS[] = {"/usr/local/share/games/doom", "/usr/share/games/doom",
                                          "/usr/local/share/doom", "/usr/share/doom"};
    const char *chosen_folder = getenv("DOOMWADDIR");
    for (int i = 0; i < 2; i++) {
        const char *name = NAMES[level.text[0] == 'E'][i];
        if (search_folders(search, name, found) ||
            (chosen_folder && search_folder(search, chosen_folder, name, found)))
            return true;
        for (size_t j = 0; j < sizeof FOLDERS / sizeof *FOLDERS; j++)
            if (search_folder(search, FOLDERS[j], name, found))
                return true;
    }
    return false;
}

static bool open_iwad(DoomWads *wads, const char *path, Report *report)
{
    char whole[PATH_MAX];
    if (realpath(path, whole))
        report_input(report, whole);
    const char *error = file_open(&wads->iwad, path);
    error = error ? error : doom_directory_check(&wads->iwad);
    if (error)
        return report_error(report, "%s: %s", path, error);
    index_lumps(wads, &wads->iwad);
    return true;
}

bool doom_wads_stack(DoomWads *wads, const char *path, DoomName level, const ImportOptions *options,
                     Report *report)
{
    char found[PATH_MAX];
    const char *iwad = options->iwad;
    FileSearch search =
        search_create(path, options, report); /* also records the source as an input */
    if (!iwad && !doom_directory_is_iwad(&wads->own) && find_iwad(&search, level, found))
        iwad = found;
    search_free(&search);
    if (iwad && !open_iwad(wads, iwad, report))
        return false;
    index_lumps(wads, &wads->own);
    return doom_wads_find(wads, NAMESPACE_GLOBAL, doom_name("PLAYPAL")).size >= 256 * sizeof(Rgb) ||
           report_error(report,
                        "%s: it needs the palette and textures of an IWAD; name one with --iwad, "
                        "or install Freedoom",
                        path);
}

void doom_wads_close(DoomWads *wads)
{
    for (int i = 0; i < NAMESPACE_COUNT; i++)
        hmfree(wads->namespaces[i]);
    file_close(&wads->own);
    file_close(&wads->iwad);
}

FileBytes doom_wads_find(DoomWads *wads, DoomNamespace space, DoomName name)
{
    ptrdiff_t index = hmgeti(wads->namespaces[space], name);
    return index < 0 ? (FileBytes){0} : wads->namespaces[space][index].value;
}
