/* Reads a .kin file whole. DOS has no baker. */
#pragma once

#include "data/base/arena.h"
#include "data/level/level.h"

typedef struct LevelSource {
    Level level;
    Arena file, upgrades; /* what `level` points into */
} LevelSource;

/* On failure it prints the error and keeps nothing. */
bool level_source_open(LevelSource *source, const char *path);
void level_source_close(LevelSource *source);
