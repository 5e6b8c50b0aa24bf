/* How kl_level_load() opens a file on DOS. */
#include "app/library/hosted/level_load.h"

#include <errno.h>
#include <string.h>

const char LEVEL_LOAD_SOURCE_REFUSAL[] =
    "DOS opens only .kin files; bake it on Linux, with kinlamp bake SOURCE -o OUT.kin";

FILE *level_load_open(const char *path, size_t *size, const char **cause)
{
    FILE *file = fopen(path, "rb");
    const long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (length >= 0 && fseek(file, 0, SEEK_SET) == 0) {
        *size = length;
        return file;
    }
    static char text[80];
    snprintf(text, sizeof text, "cannot read it: %s", strerror(errno));
    *cause = text;
    if (file)
        fclose(file);
    return NULL;
}
