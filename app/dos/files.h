/* What DOS adds to platform_read_file(). */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { PATH_SIZE = 160 };

/* Makes the path of `name` in the folder that holds `neighbour`. */
void files_beside(char path[PATH_SIZE], const char *neighbour, const char *name);

bool files_exist(const char *path);

/* Writes a temporary file and renames it. Returns NULL, or what is wrong. */
const char *files_write(const char *path, const void *bytes, size_t size);
