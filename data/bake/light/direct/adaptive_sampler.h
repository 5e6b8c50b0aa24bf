/* Scores a surface's samples with a bundle, casting it from few shadow points where the score is
 * even and from many points where it is not. */
#pragma once

#include "data/bake/light/lightmap/sample_grid.h"
#include "data/bake/light/trace/ray_bundle.h"

typedef struct AdaptiveSampler {
    const RayBundle *bundle;
    GridRect rect;   /* of samples */
    int stride;      /* between the first shadow points: a power of two */
    float tolerance; /* scores that differ by no more than this are blended */
    bool is_gated;   /* set by the run, if light that scores meets a moving occluder */
} AdaptiveSampler;

/* Sets `scores` within the rectangle. Returns false, and sets none, if they would all be 0. */
bool adaptive_sampler_run(AdaptiveSampler *sampler, SampleGrid *samples, const Occluders *occluders,
                          float *scores);
