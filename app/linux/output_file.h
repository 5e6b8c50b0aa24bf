/* Writes a file all at once or not at all. Each function returns NULL, or what is wrong. */
#pragma once

#include <stddef.h>

/* Looks for what would stop the writing, so that the user need not wait to hear of it. */
const char *output_file_check(const char *path);

/* Writes a temporary file and renames it, leaving none behind even on a signal. A symbolic link
 * is followed, and a device or pipe is written to as it is. */
const char *output_file_write(const char *path, const void *bytes, size_t size);
