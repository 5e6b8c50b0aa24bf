/* Turns what the user names into a level in memory: a .kin file as it is, and any other source by
 * way of the baker and the cache. */
#pragma once

#include "app/library/kinlamp.h"
#include "app/linux/levels/bake_inputs.h"
#include "app/linux/levels/nearby_levels.h"
#include "data/import/files/file_bytes.h"

/* All zero is the default. */
typedef struct SourceOptions {
    const char *const *wad_paths; /* more folders to look for textures in */
    int wad_path_count;
    const char *map;        /* which level of an archive, or NULL */
    const char *iwad;       /* the Doom WAD that gives what the source lacks, or NULL */
    const char *scale, *up; /* for a bare model, or NULL */
    int threads;            /* for the baker; 0 for all */
    bool is_walked;         /* for long enough that its files may change */
    bool keeps_quiet;       /* the caller shows the level's warnings */
    bool small;             /* less detail; only for level_source_bake() */
} SourceOptions;

/* All zero if it is closed. */
typedef struct LevelSource {
    kl_level *level;
    FileBytes file; /* the mapping that `level` points into, unless it has its own copy */
    BakeInputs
        inputs; /* it is out of date once they change; none for a .kin file that is not walked */
    bool is_from_source, are_warnings_printed;
    char *point_file; /* its path in the cache, if the level leaks; or NULL */
} LevelSource;

/* These two print their own warnings and one-line errors. The first opens `path`, or the bundled
 * level if that is NULL, and keeps any output from replacing the files that it came from. The
 * second goes without the cache, and on failure an older `output` stays whole. */
bool level_source_open(LevelSource *out, const char *path, const SourceOptions *options);
bool level_source_bake(const char *source, const char *output, const SourceOptions *options);

void level_source_close(LevelSource *source);

/* A file that cannot be read needs none, and level_source_read_kin() will say what is wrong. */
bool level_source_needs_baking(const char *path);

/* These two print nothing, and return NULL or what is wrong. The first takes a .kin file of the
 * user's, or NULL for the bundled one, and gives the inputs even on failure. The second takes what
 * the baker has just made, and the entry of the cache that it was given, or NULL. */
const char *level_source_read_kin(LevelSource *out, const char *path, const SourceOptions *options);
const char *level_source_read_memory(LevelSource *out, int memory_file, const char *entry);

/* Opens an entry of the cache, if baking again would give the same level. */
bool level_source_read_fresh(LevelSource *out, const char *entry);
