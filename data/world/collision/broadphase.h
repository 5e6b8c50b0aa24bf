/* The collision broadphase: lists of the solids, movers and liquid volumes around a body. A body
 * stays in one spot for many sweeps, so the level's BVH is searched only when it leaves the region
 * that was last gathered. */
#pragma once

#include "data/base/arena.h"
#include "data/level/level.h"

typedef struct Broadphase {
    Box region;           /* the lists hold all that touches this */
    const Solid **solids; /* that belong to no mover */
    int32_t *movers;      /* whose paths touch the region */
    const Liquid **liquids;
    uint32_t solid_count, mover_count, liquid_count;
} Broadphase;

/* Returns NULL if the arena is full. */
Broadphase *broadphase_create(Arena *arena, const Level *level);

/* Makes sure that the lists hold all that can touch `box`, in the level's order. */
void broadphase_cover(Broadphase *broadphase, const Level *level, const Box *box);
