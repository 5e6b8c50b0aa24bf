/* Makes up a tour for a level that has none. From each stop the scout tries a walk in every
 * direction, and takes the one that leads farthest from the earlier stops. If it is shut in, it
 * cuts to another part of the level. */
#pragma once

#include "app/library/convert.h"

enum { SCOUT_STOPS = 80 }; /* in a lap */

typedef struct Scout {
    kl_shape shape;             /* of the body that will walk the tour */
    int32_t lamp_count;         /* of baked lamps */
    Vector places[SCOUT_STOPS]; /* of this lap's stops so far */
    uint32_t count;             /* of `places` */
    Fixed16 yaw;                /* of the leg that led to the latest stop */
    int32_t tried;              /* how many directions have been tried from the latest stop */
    Pose best;                  /* where the best direction so far leads */
    int32_t merit;              /* the score of `best` */
    int32_t stale;              /* legs in a row that have led to nothing new */
} Scout;

/* Starts a lap, and gives its first stop. */
kl_tour_stop scout_begin(Scout *scout, kl_world *world, const kl_level_info *level);

/* Does a little of the work of scout_next(), so that no one tick is slow. */
void scout_tick(Scout *scout, kl_world *world);

/* Gives the next stop. Call it SCOUT_STOPS - 1 times in a lap. */
kl_tour_stop scout_next(Scout *scout, kl_world *world);
