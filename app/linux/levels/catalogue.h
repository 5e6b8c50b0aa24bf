/* An open level, the levels near it, and after them the bundled one. */
#pragma once

#include "app/commands/level_runner.h"
#include "app/linux/levels/level_source.h"

/* What level_source_open() takes. */
typedef struct LevelPlace {
    const char *path;
    SourceOptions search;
} LevelPlace;

typedef struct Neighbours {
    Levels levels;
    const char *first_path; /* or NULL */
    LevelPlace place, next_place;
    LevelSource sources[2]; /* the current and the next, by turns, since a game borrows its level */
    int current;
    LevelList list;
    bool is_listed, has_bundled;
} Neighbours;

/* Opens `path`, or the bundled level if that is NULL. On failure it prints the error and keeps
 * nothing. `neighbours` must not move while it is open. */
bool neighbours_open(Neighbours *neighbours, const char *path, const SourceOptions *search);
void neighbours_close(Neighbours *neighbours);

LevelSource *neighbours_current(Neighbours *neighbours);

/* Of a level in the atlas, or with NO_LEVEL of the current one. */
LevelPlace neighbours_place(const Neighbours *neighbours, int32_t index);

/* Takes `source`, which was opened from that place, as the next level. */
const Level *neighbours_offer(Neighbours *neighbours, const LevelSource *source, int32_t index);
