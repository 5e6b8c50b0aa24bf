/* Ray casting against the surfaces that are drawn, front to back through the BSP tree. A ray passes
 * through models and clip brushes. */
#pragma once

#include "data/world/collision/sweep.h"

typedef struct Ray {
    Vector from;              /* within LEVEL_EXTENT */
    Vector direction;         /* Fixed30, of length 1 */
    Fixed16 length;           /* up to LEVEL_EXTENT */
    bool passes_translucency; /* it passes liquids, translucent surfaces and all of a fence */
} Ray;

typedef struct RayHit {
    const Surface *surface; /* NULL if nothing was hit */
    Fixed16 length;         /* to the hit, or the ray's own if there is none */
    Vector point;
    Fixed16 texel[2]; /* the U and V of `point` in the surface's rectangle */
} RayHit;

/* `mover_poses` has an item for each mover, or is NULL to pass through them all. */
RayHit ray_cast(const Level *level, const MoverPose *mover_poses, Ray ray);
