#include "data/import/files/file_bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *measure(int descriptor, size_t *size)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? strerror(EISDIR) : "not a regular file";
    if (status.st_size == 0)
        return "the file is empty";
    _Static_assert(FILE_MEGABYTE_LIMIT == 512, "the message states the limit");
    if (status.st_size > (off_t)FILE_MEGABYTE_LIMIT << 20)
        return "the file is larger than the limit of 512 MB";
    *size = status.st_size;
    return NULL;
}

const char *file_open_regular(const char *path, int *descriptor, size_t *size)
{
    *descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a FIFO must not block */
    if (*descriptor < 0)
        return strerror(errno);
    const char *cause = measure(*descriptor, size);
    if (cause)
        close(*descriptor);
    return cause;
}

static const char *map_file(FileBytes *file, int descriptor, size_t size)
{
    /* Maps zeros one byte longer than the file, and then the file over them, so that a zero follows
     * it. */
    void *bytes = mmap(NULL, size + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (bytes == MAP_FAILED)
        return strerror(errno);
    *file = (FileBytes){bytes, size};
    if (mmap(bytes, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) != MAP_FAILED)
        return NULL;
    const char *cause = strerror(errno);
    file_close(file);
    return cause;
}

const char *file_open(FileBytes *file, const char *path)
{
    *file = (FileBytes){0};
    int descriptor;
    size_t size = 0;
    const char *cause = file_open_regular(path, &descriptor, &size);
    if (cause)
        return cause;
    cause = map_file(file, descriptor, size);
    close(descriptor);
    return cause;
}

void file_close(FileBytes *file)
{
    if (file->bytes)
        munmap((void *)file->bytes, file->size + 1);
    *file = (FileBytes){0};
}

bool file_holds(const FileBytes *file, uint64_t offset, uint64_t size)
{
    return offset + size <= file->size;
}

bool file_read(const FileBytes *file, uint64_t offset, void *item, size_t size)
{
    return file_holds(file, offset, size) && memcpy(item, file->bytes + offset, size);
}

bool file_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
