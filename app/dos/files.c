#include "app/dos/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "app/message.h"
#include "app/platform.h"

void files_beside(char path[PATH_SIZE], const char *neighbour, const char *name)
{
    int length = (int)strlen(neighbour);
    while (length && !strchr("\\/:", neighbour[length - 1]))
        length--;
    snprintf(path, PATH_SIZE, "%.*s%s", length, neighbour, name);
}

bool files_exist(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (file)
        fclose(file);
    return file;
}

/* DOS would cut a longer name short, and so give all of a series the same one. */
const char *platform_check_output(const char *path)
{
    char temporary[PATH_SIZE];
    files_beside(temporary, path, "");
    if (strcspn(path + strlen(temporary), ".") > 8)
        return "a DOS name has at most 8 characters before the dot";
    files_beside(temporary, path, "KINLAMP.$$$");
    FILE *file = fopen(temporary, "wb");
    return file && fclose(file) == 0 && remove(temporary) == 0 ? NULL : strerror(errno);
}

const char *platform_write_file(const char *path, const void *bytes, size_t size)
{
    char temporary[PATH_SIZE];
    files_beside(temporary, path, "KINLAMP.$$$");
    FILE *file = fopen(temporary, "wb");
    if (!file)
        return strerror(errno);
    bool written = fwrite(bytes, 1, size, file) == size;
    if (fclose(file) == 0 && written && rename(temporary, path) == 0)
        return NULL;
    const char *fault = strerror(errno);
    remove(temporary);
    return fault;
}

static bool refuse(const char *path)
{
    message_error("%s: cannot read it: %s", path, strerror(errno));
    return false;
}

static bool read_whole(Arena *arena, FILE *file, const char *path, size_t limit)
{
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size < 0 || fseek(file, 0, SEEK_SET) != 0)
        return refuse(path);
    if ((size_t)size > limit) {
        message_error("%s: it is longer than the limit of %zu bytes", path, limit);
        return false;
    }
    if (!memory_create_arena(arena, size + 1))
        return false;
    arena->used = fread(arena->memory, 1, size, file);
    return arena->used == (size_t)size || refuse(path);
}

bool platform_read_file(Arena *arena, const char *path, size_t limit)
{
    *arena = (Arena){0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return refuse(path);
    bool read = read_whole(arena, file, path, limit);
    fclose(file);
    if (!read)
        memory_destroy_arena(arena);
    return read;
}
