#include "app/viewer/pools.h"

#define MURK (FIXED16_ONE / 4) /* as the density of a fog */

/* What is tried is a speck, since a point could lie in the seam between two pools. */
const Pool *pool_at(const Course *course, Vector point)
{
    const Fixed16 half = 2 * SWEEP_SKIN;
    Box speck = box_grow((Box){point, point}, vector_make(half, half, half));
    vicinity_cover(course->vicinity, course->level, &speck);
    for (uint32_t i = 0; i < course->vicinity->pool_count; i++) {
        const Pool *pool = course->vicinity->pools[i];
        if (sweep_meets(course->level, &pool->volume, speck, (Vector){0}))
            return pool;
    }
    return NULL;
}

Air pool_air(const Course *course, Vector point, Air air)
{
    const Pool *pool = pool_at(course, point);
    if (pool) {
        air.fog = int_max(air.fog, MURK);
        air.colour = pool->colour;
        air.rain = 0;
    }
    return air;
}
