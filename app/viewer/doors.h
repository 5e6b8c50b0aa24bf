/* Where each mover stands, and how it gets to where a deed has sent it. */
#pragma once

#include "app/viewer/player.h"
#include "data/base/arena.h"

typedef struct Door Door;

/* The arrays have an item for each mover. */
typedef struct Doors {
    const Level *level;
    Door *each;
    Stand *stands;
    Fixed16 *blended;
    bool *removed;
} Doors;

/* All stand where they start. It only measures if the arena is full. */
void doors_create(Doors *doors, Arena *arena, const Level *level);

/* The two levels have the same deeds, and as many movers. */
void doors_take_over(Doors *doors, const Doors *old);

/* `deed` is one of the level's, on a mover. */
void doors_obey(Doors *doors, const Deed *deed);

static inline Fixed16 doors_far_end(const Mover *mover)
{
    return mover->start ? 0 : FIXED16_ONE;
}

/* Sends a mover to its far end for a few seconds, even if it is held. */
void doors_open(Doors *doors, uint32_t index);

/* Moves every door, and the player with any that carry or push. `course` has these doors' stands.
 */
void doors_tick(Doors *doors, Player *player, const Course *course);

/* Puts a mover at `openness` at once, and keeps it there. */
void doors_hold(Doors *doors, uint32_t mover, Fixed16 openness);

/* The same, but it takes so many ticks, which are at least 1, to get there. */
void doors_glide(Doors *doors, uint32_t index, Fixed16 openness, int32_t ticks);

/* The openness of each mover, `blend` of the way through the last tick, until the next call. */
const Fixed16 *doors_openness(Doors *doors, Fixed16 blend);
