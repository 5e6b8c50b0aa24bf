/* Lays a rectangle of texels and light samples over each face, cutting those that are too large. */
#pragma once

#include "data/bake/draft.h"
#include "data/bake/faces.h"

enum { SURFACE_LIMIT = 1000000 };

/* Consumes `face`, adds its sheets and surfaces to the draft, and adds its pieces to `pieces`.
 * Returns false if the level now has too many surfaces. */
bool sheets_lay(Draft *draft, const Scene *scene, Face face, Face **pieces);
