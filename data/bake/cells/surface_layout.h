/* Lays a rectangle of texels and light samples over each face, cutting those that are too large. */
#pragma once

#include "data/bake/cells/faces.h"
#include "data/bake/common/draft.h"

enum { SURFACE_LIMIT = 1000000, DENSITY_MOST = DENSITY_LIMIT - 1 /* texels a unit */ };

/* Consumes `face`, adds its surfaces and surfaces to the draft, and adds its pieces to `pieces`.
 * Adds nothing once the draft has SURFACE_LIMIT surfaces. */
void surface_layout_add(Draft *draft, const Scene *scene, Face face, Face **pieces);

/* Whether the face has more than DENSITY_MOST texels a unit, and so is laid with fewer. */
bool surface_layout_stretches_texture(const Face *face);
