/* An open level, the levels near it, and after them the bundled one. */
#pragma once

#include "app/commands/level_runner.h"
#include "app/linux/levels/level_source.h"

/* What level_source_open() takes. */
typedef struct LevelLocation {
    const char *path;
    SourceOptions search;
} LevelLocation;

typedef struct Catalogue {
    Levels levels;
    const char *first_path; /* or NULL */
    LevelLocation location, next_location;
    LevelSource
        sources[2]; /* the current and the next, by turns, since a viewer borrows its level */
    int current;
    NearbyLevels list;
    bool is_listed, has_bundled;
} Catalogue;

/* Opens `path`, or the bundled level if that is NULL. On failure it prints the error and keeps
 * nothing. `catalogue` must not move while it is open. */
bool catalogue_open(Catalogue *catalogue, const char *path, const SourceOptions *search);
void catalogue_close(Catalogue *catalogue);

LevelSource *catalogue_current(Catalogue *catalogue);

/* Of a level in the level list, or with NO_LEVEL of the current one. */
LevelLocation catalogue_locate(const Catalogue *catalogue, int32_t index);

/* Takes `source`, which was opened from that place, as the next level. */
const kl_level *catalogue_offer(Catalogue *catalogue, const LevelSource *source, int32_t index);
