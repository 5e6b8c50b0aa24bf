/* Where a surface's light samples are, for light that is worked out at run time. */
#pragma once

#include "data/level/surfaces.h"

enum { GRID_BITS = 4 }; /* the fraction bits of a place on a grid */

typedef struct SampleGrid {
    Vector corner, step[2]; /* with 12 fraction bits */
} SampleGrid;

/* The samples of `surface` as they are seen from `origin`, which is in the surface's own space. */
SampleGrid grid_make(const Surface *surface, Vector origin);

static inline Vector grid_position(const SampleGrid *grid, int32_t column, int32_t row)
{
    Vector position;
    for (int i = 0; i < 3; i++)
        position.axis[i] =
            (grid->corner.axis[i] + grid->step[0].axis[i] * column + grid->step[1].axis[i] * row) >>
            (12 - GRID_BITS);
    return position;
}

/* The length of its longest axis, which is up to 42% short of its true length. */
static inline int32_t longest_axis(Vector position)
{
    return int_max(int_abs(position.x), int_max(int_abs(position.y), int_abs(position.z)));
}

/* To within 1%, for a place whose longest axis is from 1 to 2^15: a guess, and one step of
 * Newton's. */
static inline int32_t approximate_length(Vector position)
{
    int32_t longest = longest_axis(position);
    int32_t guess =
        longest +
        (int_abs(position.x) + int_abs(position.y) + int_abs(position.z) - longest) * 5 / 16;
    uint32_t square = (uint32_t)(position.x * position.x) + (uint32_t)(position.y * position.y) +
                      (uint32_t)(position.z * position.z);
    return (guess + (int32_t)(square / (uint32_t)guess)) / 2;
}
