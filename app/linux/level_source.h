/* Turns what the user names into a level in memory: a .kin file as it is, and any other source by
 * way of the baker and the cache. These functions print their own warnings and one-line errors. */
#pragma once

#include "app/linux/level_list.h"
#include "data/import/file_bytes.h"
#include "data/level/level.h"

/* All zero is the default. */
typedef struct SourceOptions {
    const char *const *wad_paths; /* more folders to look for textures in */
    int wad_path_count;
    const char *map;        /* which level of an archive, or NULL */
    const char *iwad;       /* the Doom WAD that gives what the source lacks, or NULL */
    const char *scale, *up; /* for a bare model, or NULL */
    int threads;            /* for the baker; 0 for all */
    bool small;             /* less detail; only for level_source_bake() */
} SourceOptions;

typedef struct LevelSource {
    Level level;
    FileBytes file; /* what `level` points into */
} LevelSource;

/* Opens `path`, or the bundled level if that is NULL. */
bool level_source_open(LevelSource *out, const char *path, const SourceOptions *options);
void level_source_close(LevelSource *source);

/* Bakes `source` into `output`, without the cache. On failure an older `output` stays whole. */
bool level_source_bake(const char *source, const char *output, const SourceOptions *options);
