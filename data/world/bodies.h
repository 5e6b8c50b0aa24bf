/* The bodies of a World, in slots that are reused. An id holds its slot's generation, so it goes
 * stale when its body is destroyed. */
#pragma once

#include "data/world/world.h"

static inline bool slot_is_used(const BodySlot *slot)
{
    return slot->generation & 1;
}

/* The first body after `slot`, or the first of all if that is NULL. Returns NULL after the last. */
BodySlot *bodies_next(const World *world, const BodySlot *slot);

/* Takes a free slot, or returns NULL if there is none. A NULL `shape` means that of the level's
 * player. */
BodySlot *bodies_create(World *world, Pose pose, const BodyShape *shape);
void bodies_destroy(World *world, BodySlot *slot);

/* Returns NULL for an id that is stale, or that never was one. */
BodySlot *bodies_find(const World *world, BodyId id);
BodyId bodies_id(const World *world, const BodySlot *slot);

/* Puts the eye at `pose`, at rest, with nothing to interpolate and no trigger crossed. */
void bodies_place(BodySlot *slot, Pose pose);

/* Records where the body is at the start of this tick. Later calls in the same tick do nothing. */
void bodies_begin_tick(BodySlot *slot);

/* Runs a body's character controller for one tick. A body that is not moved hangs where it is. */
void bodies_move(World *world, BodySlot *slot, const BodyInput *input);

/* The first and last things that world_step() does for the bodies. */
void bodies_begin_step(World *world);
void bodies_end_step(World *world);

/* Returns whether the body was inside a CONDITION_CROSS trigger in the last tick, and stores
 * `is_inside` for the next. */
bool bodies_swap_crossing(World *world, const BodySlot *slot, uint32_t trigger, bool is_inside);
