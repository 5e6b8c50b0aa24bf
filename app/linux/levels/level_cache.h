/* The cache of baked levels on disk: one .kin file for each source, set of options and baker. */
#pragma once

#include "app/linux/levels/baker_call.h"

/* Gives the path of the call's cache entry, and makes its folder. Returns NULL, or why there can be
 * no cache. */
const char *level_cache_entry(char path[PATH_MAX], const BakerCall *call);

/* Gives the path of an entry's point file (.pts), which exists only if the level leaks. */
void level_cache_point_file(char path[PATH_MAX], const char *entry);

/* Prints the warning that there can be no cache. */
void level_cache_warn(const char *reason);
