/* The solids, movers and liquid volumes around a body. It stays in one spot for many sweeps, so the
 * level is searched only when it leaves the region that was last gathered. */
#pragma once

#include "data/base/arena.h"
#include "data/level/level.h"

typedef struct Broadphase {
    Box region;
    const Solid **solids; /* of the world */
    int32_t *movers;      /* that can enter the region, wherever they stand */
    const Liquid **liquids;
    uint32_t solid_count, mover_count, liquid_count;
} Broadphase;

/* Returns NULL if the arena is full. */
Broadphase *broadphase_create(Arena *arena, const Level *level);

/* Sees that the lists hold all that can touch `box`, in the level's order. */
void broadphase_cover(Broadphase *broadphase, const Level *level, const Box *box);
