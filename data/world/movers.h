/* Movers (doors, lifts, trains and panes): where each is along its path, and how it gets to where
 * it is sent. A position runs from 0, where the mover is stored, to FIXED16_ONE. For a pane it is
 * how much light gets through. */
#pragma once

#include "data/world/world.h"

void movers_start(World *world);

/* Works out `mover_poses` again, after the movers' state has been replaced. */
void movers_refresh(World *world);

/* Has a mover carry out an action, which is given by its index in the level's `actions`. */
void movers_obey(World *world, int32_t action);

/* The end of its path that a mover does not start at. */
static inline Fixed16 mover_far_end(const Mover *mover)
{
    return mover->start ? 0 : FIXED16_ONE;
}

/* Whether a mover is on its way to its far end. */
bool movers_is_opening(const World *world, uint32_t index);

/* Sends a mover to its far end for a few seconds, even if it is held. */
void movers_open(World *world, uint32_t index);

/* Takes a mover to `position` in so many ticks, or at once for 0, and holds it there. */
void movers_hold(World *world, uint32_t index, Fixed16 position, int32_t ticks);

/* Moves each mover for a tick, with the bodies that it carries or pushes. */
void movers_tick(World *world);

/* A mover's position, interpolated `blend` of the way through the last tick. */
Fixed16 movers_position(const World *world, uint32_t index, Fixed16 blend);
