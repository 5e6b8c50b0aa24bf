/* A plain ray caster in double precision, over a scene's brushes. It shares no code with the baker
 * or the renderer, so it can judge them. */
#pragma once

#include "data/import/scene/scene.h"

typedef struct Eye {
    Point position;
    double yaw, pitch, fov; /* degrees */
    int width, height;
} Eye;

typedef struct ReferenceHit {
    const SceneBrush *brush;
    const SceneSide *side; /* NULL if the ray met nothing */
    Point point;
    Point normal; /* toward the eye */
    double distance;
} ReferenceHit;

Eye eye_from_pose(Pose pose, double fov, int width, int height);

/* The unit ray through a place on the screen. Pixel (0, 0) spans 0 to 1. */
Point eye_ray(const Eye *eye, double x, double y);

/* `mover_positions` is as in a View. */
ReferenceHit reference_ray_cast(const Scene *scene, const Fixed16 *mover_positions, Point from,
                                Point direction);

/* The texel at a hit, on a side that is lit or unshaded. */
SceneTexel hit_texel(const Scene *scene, const Fixed16 *mover_positions, const ReferenceHit *hit);
