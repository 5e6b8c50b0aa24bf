#include "app/dos/level_source.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "app/platform/message.h"
#include "app/platform/platform.h"
#include "data/level/level_file.h"

/* Asked before the file is read, since a source may well be larger than memory. */
static bool is_source(const char *path)
{
    const char *dot = strrchr(path, '.');
    FILE *file = dot && strcasecmp(dot, ".kin") == 0 ? NULL : fopen(path, "rb");
    if (!file)
        return false;
    char magic[KIN_TAG_SIZE] = "";
    fread(magic, 1, sizeof magic, file);
    fclose(file);
    return memcmp(magic, KIN_MAGIC, sizeof magic) != 0;
}

bool level_source_open(LevelSource *source, const char *path)
{
    if (is_source(path)) {
        message_error("%s: DOS opens only .kin files; bake it on Linux, with "
                      "kinlamp bake SOURCE -o OUT.kin",
                      path);
        return false;
    }
    if (!platform_read_file(&source->file, path, SIZE_MAX / 2))
        return false;
    kl_error error;
    source->level =
        kl_level_open(source->file.memory, source->file.used, &memory_allocator, &error);
    if (source->level)
        return true;
    if (error.status != KL_ERROR_MEMORY) /* the allocator has said so */
        message_error("%s: %s", path, error.message);
    level_source_close(source);
    return false;
}

void level_source_close(LevelSource *source)
{
    kl_level_destroy(source->level);
    source->level = NULL;
    memory_destroy_arena(&source->file);
}
