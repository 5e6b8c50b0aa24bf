/* Plain colours, for the views that show how a level is built. */
#pragma once

#include "data/level/level.h"
#include "render/view/view.h"

/* The pixel nearest to a colour whose channels run from 0 to 255. */
static inline uint8_t ink_nearest(const Colours *colours, uint32_t red, uint32_t green,
                                  uint32_t blue)
{
    return colours->cube[colour_cube_index(red, green, blue)];
}

/* `cell` is the one that the surface was reached from, or NO_NODE for the sky. */
uint8_t ink_for_view(const Level *level, ViewMode mode, uint32_t surface, int32_t cell);
