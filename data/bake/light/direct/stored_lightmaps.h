/* Light that came with the source, in place of any that would be traced. */
#pragma once

#include "data/bake/light/direct/light_sources.h"
#include "data/bake/light/lightmap/lightmap.h"

/* Adds to the KIN list of a lit surface. */
void stored_lightmap(const Draft *draft, const Scene *scene, const LightSources *sources,
                     int surface, KinList *list);
