/* Where baked levels are kept: one file for each source, set of options and baker. */
#pragma once

#include "app/linux/baker_call.h"

/* Names the entry, and makes its folder. Returns NULL, or why there can be no cache. */
const char *level_cache_entry(char path[PATH_MAX], const BakerCall *call);
