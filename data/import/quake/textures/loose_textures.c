#include "data/import/quake/textures/loose_textures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/import/base/array.h"
#include "data/import/files/any_case.h"

enum { LISTED_MOST = 256 }; /* the most folders in one key */

/* Adds a folder if it exists. Only a missing one is recorded as an input, since in one that exists
 * only the files that are looked for matter. */
static void add_folder(char ***folders, const FileSearch *search, const char *base,
                       const char *middle, const char *end)
{
    char path[PATH_MAX], found[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s/%s", base, middle, end) >= PATH_MAX)
        return;
    if (any_case_find(path, found))
        arrput(*folders, strdup(found));
    else
        report_input(search->report, path);
}

static void add_listed(char ***folders, const FileSearch *search, const char *base,
                       const Entity *world, const char *key, const char *end)
{
    char *list = strdup(entity_text(world, key)), *rest = list;
    for (int i = 0; rest && i < LISTED_MOST; i++) {
        const char *name = strsep(&rest, ";");
        if (*name)
            add_folder(folders, search, base, name, end);
    }
    if (rest)
        entity_warn(world, key, "is cut to its first %d folders", LISTED_MOST);
    free(list);
}

static void add_games(char ***folders, const FileSearch *search, char **games, const Entity *world)
{
    FOR_EACH (game, games) {
        add_listed(folders, search, *game, world, "_tb_mod", "textures");
        add_folder(folders, search, *game, ".", "textures");
        add_listed(folders, search, *game, world, "_tb_textures", ".");
    }
}

char **loose_textures_folders(const FileSearch *search, const Entity *world)
{
    char **folders = NULL;
    FOR_EACH (given, search->wad_paths)
        arrput(folders, strdup(*given));
    add_games(&folders, search, search->wad_paths, world);

    add_folder(&folders, search, search->source_folders[0], search->stem, "textures");
    add_games(&folders, search, search->source_folders, world);
    arrput(folders, strdup(search->source_folders[0]));
    return folders;
}

/* No file on Windows has a * in its name, so a liquid's file has a # in its place. */
bool loose_textures_find(const FileSearch *search, char **folders, const char *name,
                         char found[PATH_MAX])
{
    static const char *const EXTENSIONS[] = {".png", ".tga", ".jpg", ".jpeg"};
    FOR_EACH (folder, folders) {
        for (size_t i = 0; i < sizeof EXTENSIONS / sizeof *EXTENSIONS; i++) {
            char file[NAME_MAX + 1];
            snprintf(file, sizeof file, "%s%s", name, EXTENSIONS[i]);
            for (char *letter = file; *letter; letter++)
                *letter = *letter == '*' ? '#' : *letter == '\\' ? '/' : *letter;
            if (search_folder(search, *folder, file, found))
                return true;
        }
    }
    return false;
}
