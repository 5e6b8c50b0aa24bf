/* Where a surface's light samples are, for light that is worked out at run time. */
#pragma once

#include "data/level/surfaces.h"

enum { GRID_BITS = 4 }; /* the fraction bits of a place on a grid */

typedef struct Grid {
    Vector corner, step[2]; /* with 12 fraction bits */
} Grid;

/* The samples of `surface` as they are seen from `origin`, which is in the surface's own space. */
Grid grid_make(const Surface *surface, Vector origin);

static inline Vector grid_place(const Grid *grid, int32_t column, int32_t row)
{
    Vector place;
    for (int i = 0; i < 3; i++)
        place.axis[i] =
            (grid->corner.axis[i] + grid->step[0].axis[i] * column + grid->step[1].axis[i] * row) >>
            (12 - GRID_BITS);
    return place;
}

/* The length of its longest axis, which is up to 42% short of its true length. */
static inline int32_t place_longest_axis(Vector place)
{
    return int_max(int_abs(place.x), int_max(int_abs(place.y), int_abs(place.z)));
}

/* To within 1%, for a place whose longest axis is from 1 to 2^15: a guess, and one step of
 * Newton's. */
static inline int32_t place_length(Vector place)
{
    int32_t longest = place_longest_axis(place);
    int32_t guess =
        longest + (int_abs(place.x) + int_abs(place.y) + int_abs(place.z) - longest) * 5 / 16;
    uint32_t square = (uint32_t)(place.x * place.x) + (uint32_t)(place.y * place.y) +
                      (uint32_t)(place.z * place.z);
    return (guess + (int32_t)(square / (uint32_t)guess)) / 2;
}
