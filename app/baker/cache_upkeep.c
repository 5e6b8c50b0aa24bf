#include "app/baker/cache_upkeep.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/linux/levels/level_cache.h"
#include "app/linux/platform/output_file.h"
#include "data/import/base/array.h"
#include "data/level/level_file.h"

typedef struct CachedLevel {
    char *path;
    uint64_t size;
    struct timespec used;
} CachedLevel;

/* Whether a file name is that of a cache entry. Any other file in the folder is the user's. */
static bool is_entry_name(const char *name)
{
#define HEX_4 "[0-9a-f][0-9a-f][0-9a-f][0-9a-f]"
    return fnmatch("*-" HEX_4 HEX_4 HEX_4 HEX_4 ".kin", name, 0) == 0;
}

static bool is_gone(const char *path)
{
    return !path || (access(path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR));
}

/* Whether an entry's baker and source, which are its first two inputs, both still exist. Only the
 * pages of the entry that name them are read. */
static bool is_of_use(const char *path)
{
    FileBytes file;
    if (file_open(&file, path))
        return false;
    bool is_useful = !kin_check_directory(file.bytes, file.size);
    KinTable table = is_useful ? kin_find(file.bytes, KIN_INPUTS_TAG) : (KinTable){0};
    BakeInputs inputs = {(char *)table.items, (size_t)table.count * table.item_size};
    size_t place = 0;
    for (int i = 0; i < 2 && is_useful; i++)
        is_useful = !is_gone(bake_inputs_next(&inputs, &place, &(InputState){0}));
    file_close(&file);
    return is_useful;
}

static void remove_entry(const char *path)
{
    char point_file[PATH_MAX];
    level_cache_point_file(point_file, path);
    unlink(point_file);
    unlink(path);
}

/* Removes the unusable entries in the folder of `own`. Returns the rest, but for `own` itself, as
 * an stb_ds array. */
static CachedLevel *sift_entries(const char *own)
{
    CachedLevel *entries = NULL;
    char path[PATH_MAX];
    int folder_length = (int)(basename(own) - own);
    snprintf(path, sizeof path, "%.*s", folder_length, own);
    DIR *folder = opendir(path);
    for (const struct dirent *found; folder && (found = readdir(folder));) {
        struct stat status;
        if (!is_entry_name(found->d_name) ||
            snprintf(path, PATH_MAX, "%.*s%s", folder_length, own, found->d_name) >= PATH_MAX ||
            lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
            continue;
        if (!is_of_use(path))
            remove_entry(path);
        else if (strcmp(path, own) != 0)
            arrput(entries, ((CachedLevel){strdup(path), status.st_size, status.st_mtim}));
    }
    if (folder)
        closedir(folder);
    return entries;
}

static int newest_first(const void *first, const void *second)
{
    struct timespec a = ((const CachedLevel *)first)->used, b = ((const CachedLevel *)second)->used;
    return a.tv_sec != b.tv_sec ? (a.tv_sec < b.tv_sec) - (a.tv_sec > b.tv_sec)
                                : (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

bool cache_read_size_limit(uint64_t *limit)
{
    const char *text = getenv("KINLAMP_CACHE_MB");
    if (text && text[strspn(text, "0123456789")])
        return false;
    uint64_t megabytes = text && *text ? strtoull(text, NULL, 10) : USUAL_CACHE_MEGABYTES;
    *limit = (megabytes < UINT32_MAX ? megabytes : UINT32_MAX) << 20;
    return true;
}

const char *cache_store(const char *entry, const void *bytes, size_t size, uint64_t limit)
{
    uint64_t total = size;
    CachedLevel *others = sift_entries(entry);
    if (others)
        qsort(others, COUNT(others), sizeof *others, newest_first);
    FOR_EACH (other, others) {
        total += other->size;
        if (total > limit)
            remove_entry(other->path);
        free(other->path);
    }
    arrfree(others);
    return output_file_write(entry, bytes, size);
}
