/* app/platform/platform.h on Linux: the clock, and reading and writing files. */
#include "app/platform/platform.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "app/linux/os/clock.h"
#include "app/linux/platform/input_files.h"
#include "app/linux/platform/output_file.h"
#include "app/platform/message.h"

uint64_t platform_nanoseconds(void)
{
    return clock_now();
}

/* Reads to the end instead of asking for the size, so that a pipe works too. */
bool platform_read_file(Arena *arena, const char *path, size_t limit)
{
    if (!memory_create_arena(arena, limit + 1))
        return false;
    input_files_add(path);
    FILE *file = fopen(path, "rbe");
    if (file)
        arena->used = fread(arena->memory, 1, arena->size, file);
    bool read = file && !ferror(file);
    if (!read)
        message_error("%s: cannot read it: %s", path, strerror(errno));
    if (file)
        fclose(file);
    if (read && arena->used <= limit)
        return true;
    if (read)
        message_error("%s: it is longer than the limit of %zu bytes", path, limit);
    memory_destroy_arena(arena);
    return false;
}

const char *platform_check_output(const char *path, FileKind kind)
{
    return output_file_check(path, kind);
}

const char *platform_write_file(const char *path, const void *bytes, size_t size)
{
    return output_file_write(path, bytes, size);
}

const char *platform_append_file(const char *path, const char *bytes, size_t saved, size_t size)
{
    return output_file_append(path, bytes, saved, size);
}

bool platform_is_stream(const char *path)
{
    return output_file_is_stream(path);
}
