/* The levels in a file that holds several. This needs libc alone, since the player lists them. */
#pragma once

#include "data/import/files/file_bytes.h"

enum { ARCHIVE_NAME_SIZE = 64 };

/* Is given what --map calls a level, which is shorter than ARCHIVE_NAME_SIZE. */
typedef void ArchiveVisitor(void *context, const char *name);

/* Visits them in the file's order. A file that is no archive, or is damaged, has none. */
void archive_visit(const FileBytes *file, ArchiveVisitor *visit, void *context);

/* Finds the level `wanted`, in any letter case. If that is NULL it takes `start`, or else the
 * first. On failure it writes the cause, with the names that there are. */
bool archive_choose(const FileBytes *file, const char *wanted, char name[ARCHIVE_NAME_SIZE],
                    char *cause, size_t cause_size);
