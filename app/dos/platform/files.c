#include "app/dos/platform/files.h"

#include <dpmi.h>
#include <errno.h>
#include <go32.h>
#include <stdio.h>
#include <string.h>
#include <sys/movedata.h>

#include "app/platform/message.h"
#include "app/platform/platform.h"

enum { TRUE_NAME_SIZE = 128 };

/* The true name of the last file that was read. That is the only input of a kind that the command
 * also writes: a replay is read after its level, and just before a recording starts. */
static char last_input[TRUE_NAME_SIZE];

/* Gives DOS's canonical path, or true name: absolute, in capitals, cut to 8.3, and with no SUBST or
 * "..". */
static void find_true_name(char name[TRUE_NAME_SIZE], const char *path)
{
    enum { DOS = 0x21, TRUENAME = 0x6000 };
    snprintf(name, TRUE_NAME_SIZE, "%s", path);
    for (char *slash; (slash = strchr(name, '/'));)
        *slash = '\\';
    dosmemput(name, TRUE_NAME_SIZE, __tb);
    __dpmi_regs registers = {.x = {.ax = TRUENAME, .ds = __tb / 16, .es = __tb / 16}};
    registers.x.di = TRUE_NAME_SIZE;
    __dpmi_int(DOS, &registers);
    if (!(registers.x.flags & 1))
        dosmemget(__tb + TRUE_NAME_SIZE, TRUE_NAME_SIZE, name);
}

void files_beside(char path[DOS_PATH_SIZE], const char *neighbour, const char *name)
{
    int length = (int)strlen(neighbour);
    while (length && !strchr("\\/:", neighbour[length - 1]))
        length--;
    snprintf(path, DOS_PATH_SIZE, "%.*s%s", length, neighbour, name);
}

void files_note_input(const char *path)
{
    find_true_name(last_input, path);
}

bool files_exist(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (file)
        fclose(file);
    return file;
}

/* The true name of a device has a forward slash, as in C:/CON. */
bool platform_is_stream(const char *path)
{
    char name[TRUE_NAME_SIZE];
    find_true_name(name, path);
    return strchr(name, '/');
}

/* The older file must be writable too, since DJGPP's rename() would replace even a read-only one.
 */
static const char *check_older_file(const char *path, FileKind kind)
{
    FILE *file = fopen(path, "r+b");
    if (!file)
        return errno == ENOENT ? NULL : strerror(errno);
    char name[TRUE_NAME_SIZE], head[FILE_HEAD_SIZE];
    find_true_name(name, path);
    bool is_device = platform_is_stream(path); /* reading CON would wait for a key */
    size_t size = is_device ? 0 : fread(head, 1, sizeof head, file);
    fclose(file);
    return is_device                       ? "that is the name of a device"
           : strcmp(name, last_input) == 0 ? FILE_IS_INPUT
                                           : file_kind_refusal(kind, head, size);
}

/* A name of over 8 characters is refused, since DOS would truncate it, and so give every frame of a
 * series the same name. */
const char *platform_check_output(const char *path, FileKind kind)
{
    char temporary[DOS_PATH_SIZE];
    files_beside(temporary, path, "");
    if (strcspn(path + strlen(temporary), ".") > 8)
        return "a DOS name has at most 8 characters before the dot";
    const char *fault = check_older_file(path, kind);
    if (fault)
        return fault;
    files_beside(temporary, path, "KINLAMP.$$$");
    FILE *file = fopen(temporary, "wb");
    return file && fclose(file) == 0 && remove(temporary) == 0 ? NULL : strerror(errno);
}

const char *platform_write_file(const char *path, const void *bytes, size_t size)
{
    const char *fault = platform_check_output(path, file_kind(bytes, size));
    if (fault)
        return fault;
    char temporary[DOS_PATH_SIZE];
    files_beside(temporary, path, "KINLAMP.$$$");
    FILE *file = fopen(temporary, "wb");
    if (!file)
        return strerror(errno);
    bool written = fwrite(bytes, 1, size, file) == size;
    if (fclose(file) == 0 && written && rename(temporary, path) == 0)
        return NULL;
    fault = strerror(errno);
    remove(temporary);
    return fault;
}

/* DOS gives a file its new length only when it is closed. */
const char *platform_append_file(const char *path, const char *bytes, size_t saved, size_t size)
{
    FILE *file = fopen(path, "r+b");
    if (!file)
        return strerror(errno);
    bool written = fseek(file, 0, SEEK_END) == 0 && ftell(file) == (long)saved &&
                   fwrite(bytes + saved, 1, size - saved, file) == size - saved;
    return fclose(file) == 0 && written ? NULL : "it cannot be added to";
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
    files_note_input(path);
    bool read = read_whole(arena, file, path, limit);
    fclose(file);
    if (!read)
        memory_destroy_arena(arena);
    return read;
}
