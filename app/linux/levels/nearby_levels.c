#include "app/linux/levels/nearby_levels.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/import/files/any_case.h"

static const char *const LEVEL_EXTENSIONS[] = {".kin", ".bsp", ".map"};
static const char *const ARCHIVE_EXTENSIONS[] = {".pak", ".wad"};

const NearbyLevel *nearby_levels_find(const NearbyLevels *list, const char *name)
{
    for (int i = 0; i < list->count; i++)
        if (strcasecmp(list->entries[i].name, name) == 0)
            return &list->entries[i];
    return NULL;
}

static void add(NearbyLevels *list, const char *name, const char *path, bool in_archive)
{
    if (list->count == NEARBY_LEVEL_LIMIT || nearby_levels_find(list, name))
        return;
    if (!list->entries)
        list->entries = calloc(NEARBY_LEVEL_LIMIT, sizeof *list->entries);
    if (!list->entries)
        return;
    NearbyLevel *entry = &list->entries[list->count++];
    snprintf(entry->name, sizeof entry->name, "%s", name);
    snprintf(entry->path, sizeof entry->path, "%s", path);
    entry->in_archive = in_archive;
}

static void add_loose(NearbyLevels *list, const char *path)
{
    const char *file_name = basename(path);
    char name[ARCHIVE_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(strrchr(file_name, '.') - file_name), file_name);
    if (*name)
        add(list, name, path, false);
}

typedef struct ArchiveListing {
    NearbyLevels *list;
    const char *path;
} ArchiveListing;

static void add_member(void *context, const char *name)
{
    const ArchiveListing *listing = context;
    add(listing->list, name, listing->path, true);
}

static void add_archive(NearbyLevels *list, const char *path)
{
    FileBytes file;
    if (!file_open(&file, path))
        archive_visit(&file, add_member, &(ArchiveListing){list, path});
    file_close(&file);
}

static int compare_files(const struct dirent **a, const struct dirent **b)
{
    int order = strcasecmp((*a)->d_name, (*b)->d_name);
    return order ? order : strcmp((*a)->d_name, (*b)->d_name);
}

/* Takes the files in reverse order of name, since pak1.pak overrides pak0.pak. */
static void add_files(NearbyLevels *list, const char *folder, const char *extension,
                      void (*add_file)(NearbyLevels *, const char *))
{
    struct dirent **files = NULL;
    for (int i = scandir(folder, &files, NULL, compare_files) - 1; i >= 0; i--) {
        char path[PATH_MAX];
        if (file_has_extension(files[i]->d_name, extension) && files[i]->d_type != DT_DIR &&
            snprintf(path, sizeof path, "%s/%s", folder, files[i]->d_name) < PATH_MAX)
            add_file(list, path);
        free(files[i]);
    }
    free(files);
}

static void add_folder(NearbyLevels *list, const char *folder, const char *first_extension)
{
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < sizeof LEVEL_EXTENSIONS / sizeof *LEVEL_EXTENSIONS; i++)
            if (file_has_extension(first_extension, LEVEL_EXTENSIONS[i]) == (pass == 0))
                add_files(list, folder, LEVEL_EXTENSIONS[i], add_loose);
    for (size_t i = 0; i < sizeof ARCHIVE_EXTENSIONS / sizeof *ARCHIVE_EXTENSIONS; i++)
        add_files(list, folder, ARCHIVE_EXTENSIONS[i], add_archive);
}

static int compare_entries(const void *first, const void *second)
{
    return strverscmp(((const NearbyLevel *)first)->name, ((const NearbyLevel *)second)->name);
}

static NearbyLevels sorted(NearbyLevels list)
{
    if (list.entries)
        qsort(list.entries, list.count, sizeof *list.entries, compare_entries);
    return list;
}

NearbyLevels nearby_levels_inside(const char *path)
{
    NearbyLevels list = {0};
    add_archive(&list, path);
    return sorted(list);
}

NearbyLevels nearby_levels_near(const char *path)
{
    NearbyLevels list = nearby_levels_inside(path);
    bool is_archive = list.count > 0;
    char folder[PATH_MAX], other[PATH_MAX], found[PATH_MAX];
    if (!realpath(path, folder))
        return list;
    *strrchr(folder, '/') = '\0';
    add_folder(&list, folder, path);
    if (strcasecmp(basename(folder), "maps") == 0) {
        *strrchr(folder, '/') = '\0';
        add_files(&list, folder, ".pak", add_archive);
    } else if (is_archive && snprintf(other, sizeof other, "%s/maps", folder) < PATH_MAX &&
               any_case_find(other, found)) {
        add_folder(&list, found, ".bsp");
    }
    return sorted(list);
}

void nearby_levels_free(NearbyLevels *list)
{
    free(list->entries);
    *list = (NearbyLevels){0};
}
