/* Bevel planes for collision: they let a box be swept against a brush as if the box were a
 * point. */
#pragma once

#include "data/import/scene/scene.h"

/* Returns the planes of the brush's sides, and those that touch one of its edges and are parallel
 * to an axis. Axial planes are left out, as the brush's bounds give those. The caller frees the
 * stb_ds array. */
Linear *bevels_of_brush(const SceneBrush *brush);
