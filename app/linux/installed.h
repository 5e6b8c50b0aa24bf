/* The files that come with the player. They are found from where the player itself is, so a build
 * folder works as it stands, and an installation can be moved. */
#pragma once

#include <limits.h>
#include <stdbool.h>

bool installed_baker(char path[PATH_MAX]);
bool installed_window(char path[PATH_MAX]);
bool installed_level(char path[PATH_MAX]);
