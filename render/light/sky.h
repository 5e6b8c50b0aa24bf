/* The light on the sky's own texture: the colours of noon, dusk and night. */
#pragma once

#include "render/light/sample_grid.h"
#include "render/view/lights.h"

/* The shades of red, green and blue at a sample's position on the dome. They are not clamped. */
void sky_shades(const Sky *sky, Vector position, int32_t shades[3]);
