/* Makes up a tour for a level that has none. From each stop it tries a walk in every direction, and
 * takes the one that leads farthest from where it has been. If it is shut in, it cuts to another
 * part of the level. */
#pragma once

#include "data/world/collision/sweep.h"

enum { SCOUT_STOPS = 80 }; /* in a lap */

typedef struct Scout {
    Vector places[SCOUT_STOPS]; /* of this lap's stops so far */
    uint32_t count;
    Fixed16 yaw;   /* of the way to the last of them */
    int32_t tried; /* directions from there */
    Pose best;     /* where the best of those leads */
    int32_t merit;
    int32_t stale; /* legs in a row that have led to nothing new */
} Scout;

/* Starts a lap, and gives its first stop. */
Stop scout_begin(Scout *scout, const TraceContext *trace);

/* Does a little of the work of scout_next(), so that no one tick is slow. */
void scout_tick(Scout *scout, const TraceContext *trace);

/* For the other SCOUT_STOPS - 1. */
Stop scout_next(Scout *scout, const TraceContext *trace);
