/* Where baked levels are kept: one file for each source, set of options and baker. */
#pragma once

#include "app/linux/levels/baker_call.h"

/* Names the entry, and makes its folder. Returns NULL, or why there can be no cache. */
const char *level_cache_entry(char path[PATH_MAX], const BakerCall *call);

/* Names the file that shows the way out of the entry's level. It is there only if that leaks. */
void level_cache_point_file(char path[PATH_MAX], const char *entry);

/* Prints the warning that there can be no cache. */
void level_cache_warn(const char *reason);
