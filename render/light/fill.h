/* Lights a surface's texels: repeats its texture over its rectangle, and shades each texel by the
 * light map. */
#pragma once

#include "render/light/lamps.h"
#include "render/sight.h"
#include "render/view.h"

/* Writes rows that are TEXEL_PITCH apart. Threads may fill different surfaces at once. */
void fill_surface(uint8_t *texels, const Level *level, Lamps *lamps, uint32_t surface, int32_t mip,
                  ViewMode mode);
