/* The commands that change a World, such as `lamp`, `door`, `sun` and `fog`. A level's triggers
 * hold scripts of them, and docs/playing.md lists them. */
#pragma once

#include "data/base/command.h"
#include "data/world/world.h"

/* Runs a command, such as `lamp porch 50`. Returns false after writing to `error`. */
bool world_run_command(World *world, TextSpan line, Audience audience,
                       char error[COMMAND_ERROR_SIZE]);

/* Whether `line` is one of the commands that a level may give to whatever draws the World. */
bool command_is_for_view(TextSpan line);
