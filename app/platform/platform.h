/* What the commands in this folder ask of a platform. A function that fails prints the error.
 *
 * Besides this they use message.h, render target.h, and a little of the C library: printf,
 * snprintf, qsort and string functions. They use no floating point. */
#pragma once

#include "app/library/kinlamp.h"
#include "app/platform/file_kind.h"
#include "app/platform/memory.h"

/* Since some moment in the past. It never goes back. */
uint64_t platform_nanoseconds(void);

/* Creates `arena` and fills its first `used` bytes with a file of up to `limit` bytes.
 * A zero byte follows them. No output will replace the file. */
bool platform_read_file(Arena *arena, const char *path, size_t limit);

/* These print nothing, and return NULL or what is wrong. The first two keep the rule in
 * file_kind.h. The third adds the rest to a file that holds the first `saved` of `bytes`, and
 * fails if its length is any other. */
const char *platform_check_output(const char *path, FileKind kind);
const char *platform_write_file(const char *path, const void *bytes, size_t size);
const char *platform_append_file(const char *path, const char *bytes, size_t saved, size_t size);

/* Whether `path` is a pipe or a device, whose reader expects a file all at once. */
bool platform_is_stream(const char *path);
