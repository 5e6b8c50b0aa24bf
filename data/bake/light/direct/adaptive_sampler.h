/* Scores a sheet's samples with a fan, casting it from few probes where the score is even and from
 * many points where it is not. */
#pragma once

#include "data/bake/light/lightmap/sample_grid.h"
#include "data/bake/light/trace/ray_bundle.h"

typedef struct Survey {
    const Fan *fan;
    Patch patch;     /* of samples */
    int stride;      /* between the first probes: a power of two */
    float tolerance; /* scores that differ by no more than this are blended */
    bool is_gated;   /* set by the run, if light that scores meets a barrier */
} Survey;

/* Sets `scores` within the patch. Returns false, and sets none, if they would all be 0. */
bool survey_run(Survey *survey, Samples *samples, const Obstacles *obstacles, float *scores);
