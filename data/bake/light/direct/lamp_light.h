/* The direct light of one source on one surface: attenuation, spotlight cone, Lambert's law and
 * shadow rays. */
#pragma once

#include "data/bake/light/direct/light_sources.h"
#include "data/bake/light/lightmap/lightmap.h"
#include "data/bake/light/trace/ray_bundle.h"

/* A quick, conservative test. If it returns false, none of the source's light arrives. */
bool lamp_light_can_reach(const LightSource *source, const LightmapGrid *samples);

/* The light that would arrive if there were no movers, and the shadow rays that it was found
 * with. */
typedef struct LampLight {
    GridRect rect;
    float values[GRID_SAMPLE_LIMIT]; /* by sample; valid within `rect` */
    RayBundle bundle;
    bool is_gated; /* some of the light meets a moving occluder */
} LampLight;

/* Fills `light`. Returns false if no light arrives. */
bool lamp_light_cast(const LightSource *source, LightmapGrid *samples, const Occluders *occluders,
                     LampLight *light);
