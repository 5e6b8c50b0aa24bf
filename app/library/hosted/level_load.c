/* kl_level_load: reads a .kin file whole, with the C library. The level has a copy and not a
 * mapping, so that the file may be baked again or overwritten while it is in use. */
#include "app/library/hosted/level_load.h"

#include <string.h>
#include <strings.h>

#include "app/library/handles.h"
#include "data/base/text.h"
#include "data/level/level_file.h"

static kl_level *refuse(kl_error *error, kl_status status, const char *cause)
{
    error_set(error, status, cause);
    return NULL;
}

static bool is_source(const char *path, const char magic[KIN_TAG_SIZE])
{
    const char *dot = strrchr(path, '.');
    return memcmp(magic, KIN_MAGIC, KIN_TAG_SIZE) != 0 && !(dot && strcasecmp(dot, ".kin") == 0);
}

static kl_level *read_level(FILE *file, size_t size, const char *path, kl_error *error)
{
    /* The magic number is read first, since a source may well be larger than memory. */
    char magic[KIN_TAG_SIZE] = "";
    const size_t head = fread(magic, 1, size < sizeof magic ? size : sizeof magic, file);
    if (is_source(path, magic))
        return refuse(error, KL_ERROR_DATA, LEVEL_LOAD_SOURCE_REFUSAL);
    Arena bytes = {.used = size};
    Allocation allocation;
    if (!allocation_make(&allocation, kl_system_allocator(), &bytes, error))
        return NULL;
    memcpy(bytes.memory, magic, head);
    kl_level *level = fread(bytes.memory + head, 1, size - head, file) == size - head
                          ? kl_level_open(bytes.memory, size, kl_system_allocator(), error)
                          : refuse(error, KL_ERROR_SYSTEM, "the file could not be read to its end");
    if (level)
        level->file = allocation;
    else
        allocation_release(allocation);
    return level;
}

static void name_the_file(kl_error *error, const char *path)
{
    const kl_error cause = *error;
    const size_t length = strlen(path);
    Writer writer = text_writer(error->message, sizeof error->message);
    text_write(&writer, length > KL_PATH_SHOWN ? path + length - KL_PATH_SHOWN : path);
    text_write(&writer, ": ");
    text_write(&writer, cause.message);
}

kl_level *kl_level_load(const char *path, kl_error *error)
{
    if (!path)
        return refuse(error, KL_ERROR_ARGUMENT, "a level's path must be given");
    size_t size = 0;
    const char *cause = NULL;
    FILE *file = level_load_open(path, &size, &cause);
    kl_level *level =
        file ? read_level(file, size, path, error) : refuse(error, KL_ERROR_SYSTEM, cause);
    if (file)
        fclose(file);
    if (!level && error)
        name_the_file(error, path);
    return level;
}
