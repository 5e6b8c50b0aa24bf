/* The light that one source casts straight onto one surface. */
#pragma once

#include "data/bake/light/direct/light_sources.h"
#include "data/bake/light/lightmap/lightmap.h"
#include "data/bake/light/trace/ray_bundle.h"

/* A quick test: if it fails, no light arrives. */
bool lamp_light_can_reach(const LightSource *source, const SampleGrid *samples);

/* The light that would arrive with no movers, and the rays that it was found with. */
typedef struct LampLight {
    GridRect rect;
    float values[SAMPLE_LIMIT]; /* within the rectangle */
    RayBundle bundle;
    bool is_gated; /* some of it meets a moving occluder */
} LampLight;

/* Returns false if no light arrives. */
bool lamp_light_cast(const LightSource *source, SampleGrid *samples, const Occluders *occluders,
                     LampLight *light);
