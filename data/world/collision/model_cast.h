/* Casts a ray at the triangles of models, solid or not, as they are drawn at their finest LOD. */
#pragma once

#include "data/world/collision/ray_cast.h"

typedef struct ModelHit {
    const Instance *instance; /* NULL if the ray meets none */
    Fixed16 length;           /* to it, or of the whole ray */
    Vector normal;            /* Fixed30, toward the start of the ray */
} ModelHit;

/* Back faces and the holes in a texture let the ray through, and a sprite turns to face it.
 * `mover_poses` is that of each mover, or NULL to pass through the models that movers carry.
 * `milliseconds` is the time, for models that spin. */
ModelHit model_cast(const Level *level, const MoverPose *mover_poses, uint32_t milliseconds,
                    Ray ray);
