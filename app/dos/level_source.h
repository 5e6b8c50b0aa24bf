/* Reads a .kin file whole. DOS has no baker. */
#pragma once

#include "app/library/kinlamp.h"
#include "data/base/arena.h"

typedef struct LevelSource {
    kl_level *level;
    Arena file; /* what `level` points into */
} LevelSource;

/* On failure it prints the error and keeps nothing. */
bool level_source_open(LevelSource *source, const char *path);
void level_source_close(LevelSource *source);
