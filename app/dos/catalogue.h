/* An open level, the .kin files in its folder, and after them the bundled level. */
#pragma once

#include "app/commands/level_runner.h"
#include "app/dos/files.h"

enum { NEIGHBOUR_LIMIT = 256, NEIGHBOUR_NAME_SIZE = 64 };

typedef struct Catalogue {
    Levels levels;
    const char *first_path;
    char bundled_path[PATH_SIZE];
    kl_level *current, *next;
    char names[NEIGHBOUR_LIMIT][NEIGHBOUR_NAME_SIZE]; /* less their endings */
    int32_t name_count;
    bool has_bundled;
} Catalogue;

/* Opens `path`, or if that is NULL the bundled level, which lies beside `own_path`. On failure it
 * prints the error and keeps nothing. `catalogue` must not move while it is open. */
bool catalogue_open(Catalogue *catalogue, const char *path, const char *own_path);
void catalogue_close(Catalogue *catalogue);
