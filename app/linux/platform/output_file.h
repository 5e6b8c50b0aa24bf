/* Atomic writing of output files, by the rule in app/platform/file_kind.h. Those functions that
 * return a string return NULL, or what is wrong. */
#pragma once

#include <stdbool.h>

#include "app/platform/file_kind.h"

/* Whether `path` is a pipe, a device or a file with no name, none of which can be replaced. */
bool output_file_is_stream(const char *path);

/* Checks beforehand that `path` can be written, so that the user hears of a fault before a long
 * bake or walk. */
const char *output_file_check(const char *path, FileKind kind);

/* Writes a temporary file and renames it, leaving none behind even on a signal. It takes the older
 * file's mode and owner. A symbolic link is followed, and a character device or a pipe is written
 * to as it is. */
const char *output_file_write(const char *path, const void *bytes, size_t size);

/* As platform_append_file(). It adds all or nothing, and does not wait for the disk. */
const char *output_file_append(const char *path, const char *bytes, size_t saved, size_t size);
