/* An open level, the levels near it, and after them the bundled one. */
#pragma once

#include "app/journey.h"
#include "app/linux/level_source.h"

typedef struct Neighbours {
    Levels levels;
    const char *first_path; /* or NULL */
    SourceOptions search;
    LevelSource current, next;
    LevelList list;
    bool is_listed, has_bundled;
} Neighbours;

/* Opens `path`, or the bundled level if that is NULL. On failure it prints the error and keeps
 * nothing. `neighbours` must not move while it is open. */
bool neighbours_open(Neighbours *neighbours, const char *path, const SourceOptions *search);
void neighbours_close(Neighbours *neighbours);
