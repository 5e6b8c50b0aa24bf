/* The planes that let a box be swept against a brush as if the box were a point. */
#pragma once

#include "data/import/scene/scene.h"

/* The brush's sides, and the planes that touch one of its edges and run along an axis. Planes that
 * face along an axis are left out, as its bounds give those. The caller frees the array. */
Linear *bevels_of_brush(const SceneBrush *brush);
