/* Splits a source's direct light among the gate paths by which it arrives, so that doors and panes
 * can change it at run time. */
#pragma once

#include "data/bake/light/direct/lamp_light.h"
#include "data/bake/light/lightmap/path_lightmaps.h"

/* Adds `light` to `by_path`. Each sample's light is divided as its shadow rays are among the
 * paths. */
void path_split_add(PathLightmaps *by_path, const LampLight *light, LightmapGrid *samples,
                    const Occluders *occluders);
