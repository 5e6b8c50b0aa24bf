/* The level list on DOS: the open level, the .kin files in its folder, and last the bundled level.
 */
#pragma once

#include "app/commands/level_runner.h"
#include "app/dos/platform/files.h"

enum { DOS_LEVEL_LIMIT = 256, DOS_LEVEL_NAME_SIZE = 64 };

typedef struct DosCatalogue {
    Levels levels;
    const char *first_path;
    char bundled_path[DOS_PATH_SIZE];
    kl_level *current, *next;
    char names[DOS_LEVEL_LIMIT][DOS_LEVEL_NAME_SIZE]; /* without the extension */
    int32_t name_count;
    bool has_bundled;
} DosCatalogue;

/* Opens `path`, or if that is NULL the bundled level, which lies beside `own_path`. On failure it
 * prints the error and keeps nothing. `catalogue` must not move while it is open. */
bool dos_catalogue_open(DosCatalogue *catalogue, const char *path, const char *own_path);
void dos_catalogue_close(DosCatalogue *catalogue);
