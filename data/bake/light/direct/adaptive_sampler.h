/* Adaptive sampling of shadow rays and ambient occlusion over a lightmap. A ray bundle is cast from
 * a coarse grid of shadow points first, from more where their scores differ, and from 16 subsamples
 * on the edge of a hard shadow. */
#pragma once

#include "data/bake/light/lightmap/lightmap_grid.h"
#include "data/bake/light/trace/ray_bundle.h"

typedef struct AdaptiveSampler {
    const RayBundle *bundle;
    GridRect rect;   /* the samples to be scored */
    int stride;      /* between the first shadow points: a power of two */
    float tolerance; /* scores that differ by no more than this are interpolated */
    bool is_gated;   /* set by the run, if an unshadowed ray meets a moving occluder */
} AdaptiveSampler;

/* Sets `scores`, by sample, within the sampler's rectangle. Returns false if they would all be 0,
 * and `scores` is then not to be read. */
bool adaptive_sampler_run(AdaptiveSampler *sampler, LightmapGrid *samples,
                          const Occluders *occluders, float *scores);
