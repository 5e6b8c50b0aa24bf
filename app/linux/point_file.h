/* The way out of a level that leaks, as a .pts file for an editor to show. */
#pragma once

#include <limits.h>

#include "data/import/real.h"

/* Writes it beside `output`, if that is a .kin file. It replaces nothing but an older point file.
 */
bool point_file_write(char path[PATH_MAX], const char *output, const Point *points, int count);
