/* The level list on Linux: the open level, the levels near it, and last the bundled one. */
#pragma once

#include "app/commands/level_runner.h"
#include "app/linux/levels/level_source.h"

/* Where a level comes from: the arguments of level_source_open(). */
typedef struct LevelLocation {
    const char *path;
    SourceOptions search;
} LevelLocation;

typedef struct Catalogue {
    Levels levels;
    const char *first_path; /* of the level that the user named; NULL for the bundled one */
    LevelLocation location, next_location;
    /* The current level and the next take turns here, since a viewer borrows its level. */
    LevelSource sources[2];
    int current; /* index into `sources` */
    NearbyLevels list;
    bool is_listed, has_bundled;
} Catalogue;

/* Opens `path`, or the bundled level if that is NULL. On failure it prints the error and keeps
 * nothing. `catalogue` must not move while it is open. */
bool catalogue_open(Catalogue *catalogue, const char *path, const SourceOptions *search);
void catalogue_close(Catalogue *catalogue);

LevelSource *catalogue_current(Catalogue *catalogue);

/* The location of a level in the level list, or for NO_LEVEL that of the current level. */
LevelLocation catalogue_locate(const Catalogue *catalogue, int32_t index);

/* Takes ownership of `source`, which was opened from the location of `index`, as the next level. */
const kl_level *catalogue_offer(Catalogue *catalogue, const LevelSource *source, int32_t index);
