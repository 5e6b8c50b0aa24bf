/* The way out of a level that leaks, as a .pts file for an editor to show. */
#pragma once

#include <limits.h>

#include "data/import/geometry/real.h"

/* Writes NAME.pts beside `level`, which is NAME.kin; or NAME.kin.pts, if a file that is not ours
 * has the first name. Gives the name in `path`, and returns NULL or what is wrong. */
const char *point_file_write(char path[PATH_MAX], const char *level, const Point *points,
                             int count);
