/* Case-insensitive file lookup, for paths written on Windows or DOS. This needs libc alone, since
 * the player repeats the baker's searches to learn whether a cached level is still good. */
#pragma once

#include <limits.h>
#include <stdbool.h>

/* Finds what the absolute `path` names, preferring each part's exact spelling. */
bool any_case_find(const char *path, char found[PATH_MAX]);
