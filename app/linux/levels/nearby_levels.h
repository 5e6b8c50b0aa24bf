/* Lists the levels near an open one: in its archive, in its folder, and in the archives there.
 * Nothing here prints or bakes. */
#pragma once

#include <limits.h>

#include "data/import/files/archive.h"

enum { NEARBY_LEVEL_LIMIT = 1024 };

/* One level of the list, with what level_source_open() needs to open it. */
typedef struct NearbyLevel {
    char name[ARCHIVE_NAME_SIZE]; /* its name in an archive, or its file name with no extension */
    char path[PATH_MAX];
    bool in_archive; /* `name` is to be given as SourceOptions.map */
} NearbyLevel;

typedef struct NearbyLevels {
    NearbyLevel *entries; /* sorted by name; the names are unique */
    int count;
} NearbyLevels;

/* The levels in the archive at `path`; none if it is anything else. */
NearbyLevels nearby_levels_inside(const char *path);

/* The levels in `path`, in its folder, and in the archives there. As in Quake, a folder `maps` goes
 * with the archives beside it. Of levels with the same name, the one inside `path` wins, and then
 * one with the extension of `path`. */
NearbyLevels nearby_levels_near(const char *path);

/* The level that `map NAME` or an exit means, in any letter case, or NULL. A name is only compared
 * with those in the list, so no name leads anywhere else. */
const NearbyLevel *nearby_levels_find(const NearbyLevels *list, const char *name);

void nearby_levels_free(NearbyLevels *list);
