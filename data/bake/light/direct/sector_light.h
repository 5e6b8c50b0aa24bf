/* Light that a scene gives to a side as a whole. */
#pragma once

#include "data/bake/light/direct/light_sources.h"
#include "data/bake/light/lightmap/lightmap.h"

/* Adds the lamps of the surface's wash to its list, each as a few equal strengths. */
void wash_light(const Draft *draft, const Sources *sources, int surface, KinList *list);
