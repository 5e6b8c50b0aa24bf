#include "data/bake/light/direct/ambient_occlusion.h"

#include <string.h>

#include "data/bake/light/direct/adaptive_sampler.h"

enum { OCCLUSION_RAYS = 16, FIRST_STRIDE = 4 /* samples */ };
#define TOLERANCE 0.06F /* occlusion is interpolated where it differs by no more than this */

_Static_assert((int)OCCLUSION_RAYS <= BUNDLE_RAY_LIMIT, "one bundle holds all the rays");

void ambient_occlusion_find(const SceneLighting *lighting, LightmapGrid *samples,
                            const Occluders *occluders, float *occlusion)
{
    RayBundle bundle = {.kind = BUNDLE_AMBIENT_OCCLUSION};
    for (int i = 0; i < OCCLUSION_RAYS; i++) {
        double angle = lighting->dirt_angle * (M_PI / 180) * (i + 0.5) / OCCLUSION_RAYS;
        Point direction = spiral_direction(samples->bake_surface->plane.gradient, angle, i);
        ray_bundle_add(&bundle, point_scale(direction, lighting->dirt_depth), 1.0 / OCCLUSION_RAYS);
    }
    AdaptiveSampler sampler = {&bundle, lightmap_grid_whole(samples), FIRST_STRIDE,
                               .tolerance = TOLERANCE};
    if (!adaptive_sampler_run(&sampler, samples, occluders, occlusion))
        memset(occlusion, 0, sizeof(float) * samples->count);
}
