/* The files that come with the player. They are found from where the player itself is, so a build
 * folder works as it stands, and an installation can be moved. */
#pragma once

#include <limits.h>
#include <stdbool.h>

/* What to tell the user of a player that was built alone. */
#define HOW_TO_BAKE                                                                              \
    "make one with `kinlamp bake SOURCE -o LEVEL.kin` on a 64-bit x86 or Arm machine, and copy " \
    "it here"
#define NO_BUNDLED_LEVEL "it is not installed, so name a .kin file to open; " HOW_TO_BAKE

bool installed_baker(char path[PATH_MAX]);
bool installed_window(char path[PATH_MAX]);
bool installed_level(char path[PATH_MAX]);
