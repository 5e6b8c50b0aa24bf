/* The light that one source casts straight onto one sheet. */
#pragma once

#include "data/bake/light/direct/light_sources.h"
#include "data/bake/light/lightmap/lightmap.h"
#include "data/bake/light/trace/ray_bundle.h"

/* A quick test: if it fails, no light arrives. */
bool shine_can_reach(const Source *source, const Samples *samples);

/* The light that would arrive with no movers, and the rays that it was found with. */
typedef struct Shining {
    Patch patch;
    float values[SAMPLE_LIMIT]; /* within the patch */
    Fan fan;
    bool is_gated; /* some of it meets a barrier */
} Shining;

/* Returns false if no light arrives. */
bool shine_cast(const Source *source, Samples *samples, const Obstacles *obstacles,
                Shining *shining);
