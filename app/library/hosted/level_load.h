/* What kl_level_load() asks of each operating system. */
#pragma once

#include <stdio.h>

/* Opens a file for reading from its start, and gives its length. On failure it returns NULL, and
 * sets `cause`. */
FILE *level_load_open(const char *path, size_t *size, const char **cause);

/* The cause that is given for a level's source, such as a .map. It says how to bake one. */
extern const char LEVEL_LOAD_SOURCE_REFUSAL[];
