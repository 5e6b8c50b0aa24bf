/* Loads the level that the user names: a .kin file as it is, and any other source by way of the
 * baker and the cache. */
#pragma once

#include "app/library/kinlamp.h"
#include "app/linux/levels/bake_inputs.h"
#include "app/linux/levels/nearby_levels.h"
#include "data/import/files/file_bytes.h"

/* How to import and bake a source. All zero is the default. */
typedef struct SourceOptions {
    const char *const *wad_paths; /* more folders to look for textures in */
    int wad_path_count;
    const char *map;        /* which level of an archive, or NULL */
    const char *iwad;       /* the Doom WAD that gives what the source lacks, or NULL */
    const char *scale, *up; /* for a bare model, or NULL */
    int threads;            /* for the baker; 0 for all */
    bool is_walked;         /* the level stays open for long enough that its files may change */
    bool keeps_quiet;       /* the caller shows the level's warnings */
    bool small;             /* less detail; only for level_source_bake() */
} SourceOptions;

/* An open level, and where it came from. All zero when closed. */
typedef struct LevelSource {
    kl_level *level;
    FileBytes file; /* the mapping that `level` points into, unless it has its own copy */
    /* The level is out of date once these change. Empty for a .kin file that is not walked. */
    BakeInputs inputs;
    bool is_from_source, are_warnings_printed;
    char *point_file; /* the path of the .pts file in the cache, if the level leaks; or NULL */
} LevelSource;

/* Opens `path`, or the bundled level if that is NULL, and keeps any output from replacing the files
 * that it came from. Prints the warnings, or a one-line error. */
bool level_source_open(LevelSource *out, const char *path, const SourceOptions *options);

/* Bakes without the cache, and prints the warnings or a one-line error. On failure an older
 * `output` stays whole. */
bool level_source_bake(const char *source, const char *output, const SourceOptions *options);

void level_source_close(LevelSource *source);

/* Whether `path` is a source and not a .kin file. False for a file that cannot be read, so that
 * level_source_read_kin() says what is wrong. */
bool level_source_needs_baking(const char *path);

/* Opens a .kin file, or the bundled one for NULL. Prints nothing, and returns NULL or what is
 * wrong. It fills in `inputs` even on failure. */
const char *level_source_read_kin(LevelSource *out, const char *path, const SourceOptions *options);

/* Opens what the baker has just written to `memory_file`. `entry` is the cache entry that the baker
 * was given, or NULL. Prints nothing, and returns NULL or what is wrong. */
const char *level_source_read_memory(LevelSource *out, int memory_file, const char *entry);

/* Opens an entry of the cache, if baking again would give the same level. */
bool level_source_read_fresh(LevelSource *out, const char *entry);
