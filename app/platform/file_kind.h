/* The kinds of file that kinlamp writes, known by their first bytes. Every writer keeps one rule:
 * it replaces only an empty file or one of the same kind, never a file that the command has read,
 * and only once the new file is whole. Each platform applies it, in platform_write_file(). */
#pragma once

#include <stddef.h>

#include "data/base/picture_format.h"

/* A point file has no room for a header, so ours start with white space that readers skip. */
#define POINT_FILE_MAGIC " \t \t"

enum { FILE_HEAD_SIZE = 32 }; /* bytes enough to tell the kind */

typedef enum FileKind {
    FILE_PNG = PICTURE_PNG,
    FILE_PPM = PICTURE_PPM,
    FILE_PCX = PICTURE_PCX,
    FILE_LEVEL,
    FILE_REPLAY,
    FILE_POINTS,
    FILE_OTHER
} FileKind;

FileKind file_kind(const void *head, size_t size);

/* Returns NULL if a file of `kind` may replace the one that starts with `head`, or else why not. */
const char *file_kind_refusal(FileKind kind, const void *head, size_t size);

/* Why a file that the command has read is not replaced. */
extern const char FILE_IS_INPUT[];
