/* One lamp's light on one surface, shared out among the paths by which it arrives. */
#pragma once

#include "data/bake/light/direct/lamp_light.h"
#include "data/bake/light/lightmap/path_lightmaps.h"

/* Shares out each sample's light as its rays are. */
void path_split_add(PathLightmaps *by_path, const LampLight *light, SampleGrid *samples,
                    const Occluders *occluders);
