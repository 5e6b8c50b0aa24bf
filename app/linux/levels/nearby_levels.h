/* The levels that are at hand from one that is open. Nothing here prints or bakes. */
#pragma once

#include <limits.h>

#include "data/import/files/archive.h"

enum { NEARBY_LEVEL_LIMIT = 1024 };

/* What level_source_open() needs. */
typedef struct NearbyLevel {
    char name[ARCHIVE_NAME_SIZE]; /* in its archive, or else its file's, less the ending */
    char path[PATH_MAX];
    bool in_archive; /* `name` is to be given as SourceOptions.map */
} NearbyLevel;

typedef struct NearbyLevels {
    NearbyLevel *entries; /* sorted by name, and no two have the same */
    int count;
} NearbyLevels;

/* The levels in the archive at `path`; none if it is anything else. */
NearbyLevels nearby_levels_inside(const char *path);

/* Those, and the levels and archives in its folder. As in Quake, a folder `maps` goes with the
 * archives beside it. Of levels with one name it takes that in `path`, then one of its kind. */
NearbyLevels nearby_levels_near(const char *path);

/* The level that `map NAME` or an exit means, in any letter case, or NULL. A name is only compared
 * with those in the list, so no name leads anywhere else. */
const NearbyLevel *nearby_levels_find(const NearbyLevels *list, const char *name);

void nearby_levels_free(NearbyLevels *list);
