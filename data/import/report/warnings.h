/* The warnings of one bake. Those that say the same of the same file are kept as one. */
#pragma once

#include <stdbool.h>

enum { WARNING_LIMIT = 1000 /* different ones; the rest are only counted */ };

typedef struct Warning {
    char *key; /* the file's name, a newline, and the text */
    int line;  /* the first that it was given for, or 0 */
    int count;
} Warning;

/* All zero is empty. */
typedef struct Warnings {
    Warning *kept; /* an stb_ds map, in the order of arrival */
    int excess;
} Warnings;

/* Keeps only the last part of `path`, so that a baked level does not depend on where its source
 * lies. `line` is 0 if there is none. */
void warnings_add(Warnings *warnings, const char *path, int line, const char *text);

/* Each as "FILE:LINE: TEXT (N times)" and a zero, in one stb_ds array. */
char *warnings_format(const Warnings *warnings);

void warnings_free(Warnings *warnings);
