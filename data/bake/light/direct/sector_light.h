/* Light that a scene gives to a side as a whole. */
#pragma once

#include "data/bake/light/direct/light_sources.h"
#include "data/bake/light/lightmap/lightmap.h"

/* Adds the lamps of the surface's wash to its list, each as a few equal strengths. */
void sector_light_add(const Draft *draft, const LightSources *sources, int surface, KinList *list);
