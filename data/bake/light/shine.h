/* The light that one source casts straight onto one sheet. */
#pragma once

#include "data/bake/light/fan.h"
#include "data/bake/light/layer.h"
#include "data/bake/light/sources.h"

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
