/* The files that this process has read, so that no output replaces one. For one thread only. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

/* Adds a file to the list. `path` is looked up as any_case_find() does, but not until it is needed.
 */
void input_files_add(const char *path);

/* Whether the file with this status is in the list, by any path or link. */
bool input_files_include(const struct stat *status);
