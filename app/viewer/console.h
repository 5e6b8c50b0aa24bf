/* The command language of the console, --do, key bindings and levels. */
#pragma once

#include "app/viewer/viewer.h"
#include "data/base/command.h"

enum { CONSOLE_LINE_SIZE = COMMAND_ERROR_SIZE };

typedef struct ConsoleOutput {
    void (*print)(void *context, const char *line); /* `line` has no newline */
    void *context;
    char error[CONSOLE_LINE_SIZE]; /* may quote the command, unescaped */
    const char *rest;              /* the commands that were not run, because the walk had ended */
} ConsoleOutput;

/* Runs commands separated by semicolons or newlines, until they run out or one ends the walk. At a
 * wrong one it stops, sets `error` and returns false. */
bool console_run(Viewer *viewer, const char *commands, ConsoleOutput *output);

bool console_has_command(TextSpan name);

/* As console_run(), for commands that a replay would run again by itself, such as typed ones. */
bool console_run_unrecorded(Viewer *viewer, TextSpan commands, ConsoleOutput *output);

/* Runs commands that come from the level. A wrong or barred one is shown on the HUD. */
void console_run_for_level(Viewer *viewer, const char *commands);

/* The same for a script whose commands for the world have been run already. */
void console_run_for_view(Viewer *viewer, const char *commands);
