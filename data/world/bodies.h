/* The bodies of a World, in slots that are reused. An id goes stale when its body is destroyed. */
#pragma once

#include "data/world/world.h"

static inline bool slot_is_used(const BodySlot *slot)
{
    return slot->generation & 1;
}

/* The first body after `slot`, or the first of all if that is NULL. Returns NULL after the last. */
BodySlot *bodies_next(const World *world, const BodySlot *slot);

/* `shape` is NULL for that of the level's player. Returns NULL if every slot is in use. */
BodySlot *bodies_create(World *world, Pose pose, const BodyShape *shape);
void bodies_destroy(World *world, BodySlot *slot);

/* Returns NULL for an id that is stale, or that never was one. */
BodySlot *bodies_find(const World *world, BodyId id);
BodyId bodies_id(const World *world, const BodySlot *slot);

/* Puts the eye at `pose`, at rest, with nothing to interpolate and no trigger crossed. */
void bodies_place(BodySlot *slot, Pose pose);

/* Notes where the body is at the start of this tick, unless that has been done. */
void bodies_begin_tick(BodySlot *slot);

/* Moves a body for one tick. One that is not moved hangs where it is. */
void bodies_move(World *world, BodySlot *slot, const BodyInput *input);

/* The first and last things that world_step() does for the bodies. */
void bodies_begin_step(World *world);
void bodies_end_step(World *world);

/* Whether the body was inside a CONDITION_CROSS trigger in the last tick. It stores `is_inside` for
 * the next. */
bool bodies_swap_crossing(World *world, const BodySlot *slot, uint32_t trigger, bool is_inside);
