/* The commands that change a World, such as `lamp`, `door`, `sun` and `fog`. A level's triggers
 * hold scripts of them, and docs/playing.md lists them. */
#pragma once

#include "data/base/command.h"
#include "data/world/world.h"

/* Runs the commands of `script` in turn. Returns NULL, or the rest of the script from the first
 * that is wrong or unknown, after writing to `error`. */
const char *world_run_commands(World *world, const char *script, Audience audience,
                               char error[COMMAND_ERROR_SIZE]);
