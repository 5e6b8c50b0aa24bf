/* Lists and chooses the levels in a PAK or a Doom WAD. This needs libc alone, since the player
 * lists them too. */
#pragma once

#include "data/import/files/file_bytes.h"

enum { ARCHIVE_NAME_SIZE = 64 };

/* `name` is the level's name for --map, and is shorter than ARCHIVE_NAME_SIZE. */
typedef void ArchiveVisitor(void *context, const char *name);

/* Visits the levels in the file's order. A file that is no archive, or is damaged, has none. */
void archive_visit(const FileBytes *file, ArchiveVisitor *visit, void *context);

/* Finds the level `wanted`, in any letter case. If that is NULL it takes `start`, or else the first
 * level. On failure it writes a message to `cause` that lists the levels. */
bool archive_choose(const FileBytes *file, const char *wanted, char name[ARCHIVE_NAME_SIZE],
                    char *cause, size_t cause_size);
