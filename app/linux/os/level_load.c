/* How kl_level_load() opens a file on Linux. */
#include "app/library/hosted/level_load.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "data/import/files/file_bytes.h"

const char LEVEL_LOAD_SOURCE_REFUSAL[] =
    "not a .kin file; if it is a level's source, bake it with `kinlamp bake SOURCE -o LEVEL.kin`";

FILE *level_load_open(const char *path, size_t *size, const char **cause)
{
    int descriptor;
    *cause = file_open_regular(path, &descriptor, size);
    if (*cause)
        return NULL;
    FILE *file = fdopen(descriptor, "rb");
    if (!file) {
        *cause = strerror(errno);
        close(descriptor);
    }
    return file;
}
