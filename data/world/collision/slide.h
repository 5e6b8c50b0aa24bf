/* Collision response by collide and slide: moves a body for one tick, along the walls and creases
 * that it meets. */
#pragma once

#include "data/world/collision/sweep.h"

#define UPWARD ((Vector){{0, 0, FIXED30_ONE}})

typedef struct BodyMotion {
    Vector position; /* of the eye */
    Vector velocity; /* units a tick; horizontal on the ground, whose slope adds the rise */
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

typedef enum SlideResult {
    SLIDE_FREE,
    SLIDE_BLOCKED, /* it met a wall */
    SLIDE_WEDGED,  /* it met walls that are too steep to stand on, but together hold it up */
} SlideResult;

/* If the body `lands`, a walkable surface that it meets becomes its ground. Otherwise every surface
 * is a wall. */
SlideResult slide(const TraceContext *trace, BodyMotion *motion, bool lands);
