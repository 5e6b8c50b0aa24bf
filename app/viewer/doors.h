/* Where each mover stands, and how it gets to where an action has sent it. */
#pragma once

#include "app/viewer/player.h"
#include "data/base/arena.h"

typedef struct Door Door;

/* The arrays have an item for each mover. */
typedef struct Doors {
    const Level *level;
    Door *each;
    MoverPose *mover_poses;
    Fixed16 *blended;
    bool *removed;
} Doors;

/* All stand where they start. It only measures if the arena is full. */
void doors_create(Doors *doors, Arena *arena, const Level *level);

/* The two levels have the same actions, and as many movers. */
void doors_take_over(Doors *doors, const Doors *old);

/* `action` is one of the level's, on a mover. */
void doors_obey(Doors *doors, const TriggerAction *action);

static inline Fixed16 doors_far_end(const Mover *mover)
{
    return mover->start ? 0 : FIXED16_ONE;
}

/* Sends a mover to its far end for a few seconds, even if it is held. */
void doors_open(Doors *doors, uint32_t index);

/* Moves every door, and the player with any that carry or push. `trace` has these doors' stands.
 */
void doors_tick(Doors *doors, Player *player, const TraceContext *trace);

/* Puts a mover at `position` at once, and keeps it there. */
void doors_hold(Doors *doors, uint32_t mover, Fixed16 position);

/* The same, but it takes so many ticks, which are at least 1, to get there. */
void doors_glide(Doors *doors, uint32_t index, Fixed16 position, int32_t ticks);

/* The mover position of each mover, `blend` of the way through the last tick, until the next call.
 */
const Fixed16 *doors_positions(Doors *doors, Fixed16 blend);
