/* Finds the files that are installed with the player and the library. The paths are relative to the
 * running code's own file, so a build folder works as it stands, and an installation can move. */
#pragma once

#include <limits.h>
#include <stdbool.h>

/* What to tell the user of a player that was built alone. */
#define HOW_TO_BAKE                                                                              \
    "make one with `kinlamp bake SOURCE -o LEVEL.kin` on a 64-bit x86 or Arm machine, and copy " \
    "it here"
#define NO_BUNDLED_LEVEL "it is not installed, so name a .kin file to open; " HOW_TO_BAKE

/* The baker, the module that opens a window, and the bundled level. False if there is none. */
bool installed_baker(char path[PATH_MAX]);
bool installed_window(char path[PATH_MAX]);
bool installed_level(char path[PATH_MAX]);

/* What to tell the user if installed_window() finds nothing. */
const char *installed_window_advice(void);
