/* The positions of a surface's lightmap samples, for light that is worked out at run time. */
#pragma once

#include "data/base/assert.h"
#include "data/level/surfaces.h"

enum {
    GRID_BITS = 4,       /* the fraction bits of a sample's position */
    GRID_STEP_BITS = 12, /* those of the grid's corner and steps */
};

typedef struct SampleGrid {
    Vector corner, step[2]; /* the first sample, and the move to the next column and row */
} SampleGrid;

/* The grid of `surface`'s samples, relative to `origin`, which is in the surface's own space. */
SampleGrid grid_make(const Surface *surface, Vector origin);

static inline Vector grid_position(const SampleGrid *grid, int32_t column, int32_t row)
{
    Vector position;
    for (int i = 0; i < 3; i++)
        position.axis[i] =
            (grid->corner.axis[i] + grid->step[0].axis[i] * column + grid->step[1].axis[i] * row) >>
            (GRID_STEP_BITS - GRID_BITS);
    return position;
}

/* The Chebyshev length of a vector, which is up to 42% short of its true length. */
static inline int32_t longest_axis(Vector position)
{
    return int_max(int_abs(position.x), int_max(int_abs(position.y), int_abs(position.z)));
}

/* The length of a vector, to within 1%: a guess, and one step of Newton's method. */
static inline int32_t approximate_length(Vector position)
{
    int32_t longest = longest_axis(position);
    ASSERT(longest > 0 && longest <= 1 << 15);
    int32_t guess =
        longest +
        (int_abs(position.x) + int_abs(position.y) + int_abs(position.z) - longest) * 5 / 16;
    uint32_t square = (uint32_t)(position.x * position.x) + (uint32_t)(position.y * position.y) +
                      (uint32_t)(position.z * position.z);
    return (guess + (int32_t)(square / (uint32_t)guess)) / 2;
}
