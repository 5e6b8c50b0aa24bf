/* The warnings of one bake. Those with the same text about the same file are counted as one. */
#pragma once

#include <stdbool.h>

enum { WARNING_LIMIT = 1000 /* distinct warnings; the rest are only counted */ };

typedef struct Warning {
    char *key; /* the file's name, a newline, and the text */
    int line;  /* the lowest line that it was given for, or 0 */
    int count;
} Warning;

/* A zeroed Warnings is empty. */
typedef struct Warnings {
    Warning *kept; /* an stb_ds map, in the order of arrival */
    int excess;
} Warnings;

/* Keeps only the last part of `path`, so that a baked level does not depend on where its source
 * lies. `line` is 0 if there is none. */
void warnings_add(Warnings *warnings, const char *path, int line, const char *text);

/* Returns every warning as "FILE:LINE: TEXT (N times)" with a terminating zero, in one stb_ds
 * array. */
char *warnings_format(const Warnings *warnings);

void warnings_free(Warnings *warnings);
