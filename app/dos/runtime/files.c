/* The C library's files, by INT 21h. All data passes through the transfer buffer at __tb. */
#include <dir.h>
#include <dpmi.h>
#include <errno.h>
#include <go32.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/movedata.h>

#include "app/dos/runtime/runtime.h"

enum { CREATE = 0x3C00, OPEN = 0x3D00, CLOSE = 0x3E00, READ = 0x3F00, WRITE = 0x4000 };
enum { OPEN_BOTH_WAYS = 0x3D02, DELETE = 0x4100, SEEK = 0x4200, RENAME = 0x5600, SEEK_HERE = 1 };
enum { SET_SEARCH_AREA = 0x1A00, FIND_FIRST = 0x4E00, FIND_NEXT = 0x4F00 };
enum { NAME_SIZE = 256, PATH_NOT_FOUND = 3, ACCESS_DENIED = 5 };

/* A FILE pointer is one more than its handle. */
FILE *const stdout = (FILE *)2;
FILE *const stderr = (FILE *)3;
int errno;

/* Calls a function of INT 21h. Returns AX, or DX:AX after a seek, or -1 with errno set. */
static long call(unsigned function, const FILE *file, unsigned cx, unsigned dx)
{
    __dpmi_regs r = {.x = {.ax = function, .bx = (uintptr_t)file - 1, .cx = cx, .dx = dx}};
    r.x.ds = r.x.es = __tb / 16;
    r.x.di = NAME_SIZE;
    __dpmi_int(0x21, &r);
    unsigned long high = (function & 0xFF00) == SEEK ? r.x.dx : 0;
    if (!(r.x.flags & 1))
        return (long)(high << 16 | r.x.ax);
    errno = r.x.ax == PATH_NOT_FOUND ? ENOENT : r.x.ax;
    return -1;
}

static void put_name(const char *path, unsigned long offset)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s", path);
    dosmemput(name, sizeof name, __tb + offset);
}

FILE *fopen(const char *path, const char *mode)
{
    put_name(path, 0);
    return (FILE *)(call(*mode == 'w'     ? CREATE
                         : mode[1] == '+' ? OPEN_BOTH_WAYS
                                          : OPEN,
                         NULL, 0, 0) +
                    1);
}

int fclose(FILE *file)
{
    return call(CLOSE, file, 0, 0) < 0 ? -1 : 0;
}

static size_t transfer(unsigned function, char *bytes, size_t size, FILE *file)
{
    size_t done = 0;
    while (done < size) {
        size_t part = size - done < TRANSFER_SIZE ? size - done : TRANSFER_SIZE;
        if (function == WRITE)
            dosmemput(bytes + done, part, __tb);
        long moved = call(function, file, part, 0);
        if (moved == 0 && function == WRITE)
            errno = ENOSPC;
        if (moved <= 0)
            break;
        if (function == READ)
            dosmemget(__tb, moved, bytes + done);
        done += moved;
    }
    return done;
}

size_t fread(void *items, size_t size, size_t count, FILE *file)
{
    return transfer(READ, items, size * count, file) / size;
}

size_t fwrite(const void *items, size_t size, size_t count, FILE *file)
{
    return transfer(WRITE, (char *)items, size * count, file) / size;
}

int fseek(FILE *file, long offset, int origin)
{
    return call(SEEK | origin, file, offset >> 16, offset) < 0 ? -1 : 0;
}

long ftell(FILE *file)
{
    return call(SEEK | SEEK_HERE, file, 0, 0);
}

int remove(const char *path)
{
    put_name(path, 0);
    return call(DELETE, NULL, 0, 0) < 0 ? -1 : 0;
}

/* DOS itself will not replace a file. */
int rename(const char *from, const char *to)
{
    remove(to);
    put_name(from, 0);
    put_name(to, NAME_SIZE);
    return call(RENAME, NULL, 0, 0) < 0 ? -1 : 0;
}

static int find(unsigned function, struct ffblk *found, int attributes)
{
    dosmemput(found, sizeof *found, __tb + NAME_SIZE);
    call(SET_SEARCH_AREA, NULL, 0, NAME_SIZE);
    if (call(function, NULL, attributes, 0) < 0)
        return errno;
    dosmemget(__tb + NAME_SIZE, sizeof *found, found);
    return 0;
}

int findfirst(const char *pattern, struct ffblk *found, int attributes)
{
    put_name(pattern, 0);
    return find(FIND_FIRST, found, attributes);
}

int findnext(struct ffblk *found)
{
    return find(FIND_NEXT, found, 0);
}

char *strerror(int code)
{
    static char other[sizeof "DOS error 65535"];
    snprintf(other, sizeof other, "DOS error %d", code);
    return code == ENOENT          ? "No such file or directory"
           : code == ENOMEM        ? "Not enough memory"
           : code == ENOSPC        ? "No space left on drive"
           : code == ACCESS_DENIED ? "Permission denied"
                                   : other;
}
