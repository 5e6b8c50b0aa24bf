/* What stands in the way of light: the brushes and instances that cast shadows. */
#pragma once

#include "data/bake/common/bvh.h"
#include "data/bake/light/trace/mesh_occluders.h"
#include "data/bake/light/trace/moving_occluders.h"

enum { TARGET_WALL, TARGET_SKY }; /* what rays meet */

/* Searches for brushes and lamps reach this far past a box, since light is measured just off it. */
enum { NEAR_MARGIN = 1 };

typedef struct Obstacles {
    const Scene *scene;
    Tracer *walls; /* every side that stops light, the sky included */
    Tracer *sky;
    Casters *casters;
    Barriers barriers;
    BoxTree opaque;  /* by brush: those that let no light in */
    bool *has_holes; /* by texture */
    bool sealed;     /* if not, the void shines like the sky */
    bool has_sky;
} Obstacles;

Obstacles obstacles_create(RTCDevice device, const Scene *scene, const Draft *draft,
                           Report *report);
void obstacles_free(Obstacles *obstacles);

bool obstacles_include(const Obstacles *obstacles, const SceneBrush *brush);

/* Whether a point is in or on a brush that lets no light in. */
bool obstacles_bury(const Obstacles *obstacles, Point point);

/* Moves a lamp that is on or just under the sides of brushes out into the air: by the shortest way
 * that leads into a cell, or else by the shortest of all. */
Point obstacles_avoid(const Obstacles *obstacles, const Draft *draft, Point position);
