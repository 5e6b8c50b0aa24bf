/* Whole files in memory. This needs libc alone, since the player uses it too. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FILE_MEGABYTE_LIMIT = 512 };

/* A file in memory, which is not read until it is touched. */
typedef struct FileBytes {
    const uint8_t *bytes; /* followed by a zero */
    size_t size;
} FileBytes;

/* Returns NULL, or what is wrong. */
const char *file_open(FileBytes *file, const char *path);
void file_close(FileBytes *file);

/* The first half of file_open(): it refuses all but a regular file of 1 byte to
 * FILE_MEGABYTE_LIMIT. Returns NULL, or what is wrong. */
const char *file_open_regular(const char *path, int *descriptor, size_t *size);

bool file_holds(const FileBytes *file, uint64_t offset, uint64_t size);

/* Copies out what need not be aligned. False if the file does not hold it. */
bool file_read(const FileBytes *file, uint64_t offset, void *item, size_t size);

/* In any letter case. */
bool file_has_extension(const char *path, const char *extension);
