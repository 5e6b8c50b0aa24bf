#include "app/linux/levels/level_cache.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/platform/message.h"
#include "data/math/hash.h"

static uint32_t hash_path(uint32_t hash, const char *path)
{
    char real[PATH_MAX];
    path = realpath(path, real) ? real : "";
    return hash_bytes(hash, path, strlen(path));
}

static uint32_t hash_option(uint32_t hash, const char *word)
{
    word = word ? word : "";
    return hash_bytes(hash, word, strlen(word) + 1);
}

static uint32_t hash_call(uint32_t hash, const BakerCall *call)
{
    const SourceOptions *options = call->options;
    hash = hash_path(hash_path(hash, call->source), call->baker);
    for (int i = 0; i < options->wad_path_count; i++)
        hash = hash_path(hash, options->wad_paths[i]);
    if (options->iwad)
        hash = hash_path(hash_option(hash, "iwad"), options->iwad);
    return hash_option(hash_option(hash_option(hash, options->map), options->scale), options->up);
}

/* Makes every folder that comes before a slash, and returns whether the last can be written in. */
static bool make_folders(char *path)
{
    bool usable = false;
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        usable = (mkdir(path, S_IRWXU) == 0 || errno == EEXIST) && access(path, W_OK | X_OK) == 0;
        *slash = '/';
    }
    return usable;
}

const char *level_cache_entry(char path[PATH_MAX], const BakerCall *call)
{
    /* The XDG specification says to ignore a relative path. */
    const char *base = getenv("XDG_CACHE_HOME");
    bool in_home = !base || base[0] != '/';
    base = in_home ? getenv("HOME") : base;
    if (!base || !*base)
        return "neither XDG_CACHE_HOME nor HOME is set";
    if (snprintf(path, PATH_MAX, "%s%s/kinlamp/%.64s-%08" PRIx32 "%08" PRIx32 ".kin", base,
                 in_home ? "/.cache" : "", basename(call->source), hash_call(0, call),
                 hash_call(1, call)) >= PATH_MAX)
        return strerror(ENAMETOOLONG);
    return make_folders(path) ? NULL : strerror(errno);
}

void level_cache_point_file(char path[PATH_MAX], const char *entry)
{
    snprintf(path, PATH_MAX, "%.*s.pts", (int)(strlen(entry) - strlen(".kin")), entry);
}

void level_cache_warn(const char *reason)
{
    message_note("warning: the baked level cannot be cached: %s; XDG_CACHE_HOME may name another "
                 "place",
                 reason);
}
