/* Memory-mapped, read-only files. This needs libc alone, since the player uses it too. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FILE_MEGABYTE_LIMIT = 512 };

/* A mapped file, or a range of bytes within one. */
typedef struct FileBytes {
    const uint8_t *bytes; /* in a whole file, a zero follows them */
    size_t size;
} FileBytes;

/* Maps the file at `path`. Returns NULL, or an error message. */
const char *file_open(FileBytes *file, const char *path);
void file_close(FileBytes *file);

/* The first half of file_open(): it refuses all but a regular file of 1 byte to
 * FILE_MEGABYTE_LIMIT. Returns NULL, or what is wrong. */
const char *file_open_regular(const char *path, int *descriptor, size_t *size);

bool file_holds(const FileBytes *file, uint64_t offset, uint64_t size);

/* Copies `size` bytes from `offset`, which need not be aligned. Returns false if they are out of
 * range. */
bool file_read(const FileBytes *file, uint64_t offset, void *item, size_t size);

/* Compares in any letter case. `extension` includes its dot. */
bool file_has_extension(const char *path, const char *extension);
