/* One tick of a body's travel, sliding along the walls and creases that it meets. */
#pragma once

#include "data/world/collision/sweep.h"

#define UPWARD ((Vector){{0, 0, FIXED30_ONE}})

typedef struct BodyMotion {
    Vector position;
    Vector velocity; /* units a tick; level on the ground, whose slope adds the rise */
    Vector ground;   /* Fixed30: the normal of what it stands on, or zero in the air */
} BodyMotion;

static inline bool motion_is_grounded(const BodyMotion *motion)
{
    return motion->ground.z != 0;
}

/* Ground is walkable up to a little over 45 degrees. */
static inline bool slide_is_walkable(Vector normal)
{
    return normal.z >= FIXED30_ONE / 10 * 7;
}

typedef enum Slid {
    SLID_FREELY,
    SLID_ALONG,  /* it met a wall */
    SLID_WEDGED, /* it met walls that are too steep to stand on, but together hold it up */
} Slid;

/* If it `lands`, walkable surfaces that it meets become its ground. Otherwise they are walls. */
Slid slide(const TraceContext *trace, BodyMotion *motion, bool lands);
