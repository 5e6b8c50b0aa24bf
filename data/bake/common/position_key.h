/* Positions as keys of stb_ds maps. */
#pragma once

#include "data/level/cells.h"

/* The hash of stb_ds ignores the four bytes after a negative 32-bit number, so all the points of a
 * line along Y would collide. No coordinate of a key is negative. */
static inline Vector position_key(Vector position)
{
    for (int i = 0; i < 3; i++)
        position.axis[i] += FIXED16(LEVEL_EXTENT);
    return position;
}
