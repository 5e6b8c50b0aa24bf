/* The lamp table: how brightly, and in what colour, each of a level's lamps shines now. */
#pragma once

#include "data/level/arena.h"
#include "data/level/level.h"

typedef struct Lamps Lamps;

/* Lives in `arena` and borrows `level`. Returns NULL if the arena is full. */
Lamps *lamps_create(Arena *arena, const Level *level);
