/* Finds the surface that a line of sight ends on. It passes through models and clip brushes. */
#pragma once

#include "data/world/collision/sweep.h"

typedef struct Ray {
    Vector from;              /* within LEVEL_EXTENT */
    Vector direction;         /* Fixed30 */
    Fixed16 length;           /* up to LEVEL_EXTENT */
    bool passes_translucency; /* all of a liquid or a fence, and not only a fence's holes */
} Ray;

typedef struct RayHit {
    const Surface *surface; /* NULL if there is none */
    Fixed16 length;         /* to it, or of the whole line */
    Vector point;
    Fixed16 texel[2]; /* where that is in the surface's rectangle */
} RayHit;

/* `mover_poses` is that of each mover, or NULL to pass through them all. */
RayHit ray_cast(const Level *level, const MoverPose *mover_poses, Ray line);
