/* Ambient occlusion, which a level's keys call dirt: how far nearby walls enclose each sample. */
#pragma once

#include "data/bake/light/lightmap/lightmap_grid.h"

/* Sets each sample's `occlusion`, from 0 in the open to 1. The rays are `dirt_depth` long, and up
 * to `dirt_angle` from the normal. Movers do not count. */
void ambient_occlusion_find(const SceneLighting *lighting, LightmapGrid *samples,
                            const Occluders *occluders, float *occlusion);
