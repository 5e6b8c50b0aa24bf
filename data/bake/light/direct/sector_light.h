/* Sector light: an even light that a scene gives to a whole side, as a Doom sector does. No rays
 * are cast for it. */
#pragma once

#include "data/bake/light/direct/light_sources.h"
#include "data/bake/light/lightmap/lightmap.h"

/* Adds each lamp of the surface's sector light to `list`, as equal strengths at its nodes. */
void sector_light_add(const Draft *draft, const LightSources *sources, int surface, KinList *list);
