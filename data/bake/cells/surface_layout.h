/* Surface and lightmap layout: lays a rectangle of texels and light samples over each face, and
 * subdivides the faces that are too large for one. */
#pragma once

#include "data/bake/cells/faces.h"
#include "data/bake/common/draft.h"

enum { SURFACE_LIMIT = 1000000, DENSITY_MOST = DENSITY_LIMIT - 1 /* texels a unit */ };

/* Consumes `face`, adds a Surface and a BakeSurface to the draft for each piece of it, and adds
 * those pieces to `pieces`. Adds nothing once the draft has SURFACE_LIMIT surfaces. */
void surface_layout_add(Draft *draft, const Scene *scene, Face face, Face **pieces);

/* Whether the face has more than DENSITY_MOST texels a unit, and so is laid with fewer. */
bool surface_layout_stretches_texture(const Face *face);
