/* The solids, movers and pools around a body. It stays in one spot for many sweeps, so the level is
 * searched only when it leaves the region that was last gathered. */
#pragma once

#include "data/base/arena.h"
#include "data/level/level.h"

typedef struct Vicinity {
    Box region;
    const Solid **solids; /* of the world */
    int32_t *movers;      /* that can enter the region, wherever they stand */
    const Pool **pools;
    uint32_t solid_count, mover_count, pool_count;
} Vicinity;

/* Returns NULL if the arena is full. */
Vicinity *vicinity_create(Arena *arena, const Level *level);

/* Sees that the lists hold all that can touch `box`, in the level's order. */
void vicinity_cover(Vicinity *vicinity, const Level *level, const Box *box);
