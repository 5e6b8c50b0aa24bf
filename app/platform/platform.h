/* The platform layer: what app/commands asks of Linux and DOS beyond the library.
 *
 * The commands also use message.h, and a little of the C library: printf, snprintf, qsort and
 * string functions. They use no floating point. */
#pragma once

#include "app/library/kinlamp.h"
#include "app/platform/file_kind.h"
#include "app/platform/memory.h"

/* A monotonic clock: nanoseconds since some moment in the past. */
uint64_t platform_nanoseconds(void);

/* Creates `arena` and fills its first `used` bytes with a file of up to `limit` bytes. A zero byte
 * follows them. No output will replace the file. On failure it prints the error. */
bool platform_read_file(Arena *arena, const char *path, size_t limit);

/* These three print nothing, and return NULL or what is wrong. Checking and writing keep the rule
 * in file_kind.h. Appending adds the rest of `bytes` to a file that holds the first `saved`, and
 * fails if the file has any other length. */
const char *platform_check_output(const char *path, FileKind kind);
const char *platform_write_file(const char *path, const void *bytes, size_t size);
const char *platform_append_file(const char *path, const char *bytes, size_t saved, size_t size);

/* Whether `path` is a pipe or a device, whose reader expects a file all at once. */
bool platform_is_stream(const char *path);
