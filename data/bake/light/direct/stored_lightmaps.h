/* Stored lightmaps: the light that came with a compiled level, resampled in place of any that would
 * be traced. */
#pragma once

#include "data/bake/light/direct/light_sources.h"
#include "data/bake/light/lightmap/lightmap.h"

/* Adds a lit surface's stored light to its KIN list. */
void stored_lightmap_add(const Draft *draft, const Scene *scene, const LightSources *sources,
                         int surface, KinList *list);
