/* Splits the command line with getopt_long. */
#pragma once

#include "app/commands/options.h"

/* On wrong usage it prints the error and returns false. */
bool arguments_read(Options *options, int argc, char **argv);
