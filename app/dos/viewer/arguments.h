/* The command line, in the syntax of getopt_long, which DJGPP lacks. */
#pragma once

#include "app/commands/options.h"

/* Prints the error and returns false on wrong usage. */
bool dos_arguments_read(Options *options, char **arguments);
