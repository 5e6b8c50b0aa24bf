/* What stands in the way of light: the brushes and instances that cast shadows. */
#pragma once

#include "data/bake/common/bvh.h"
#include "data/bake/light/trace/mesh_occluders.h"
#include "data/bake/light/trace/moving_occluders.h"

enum { TARGET_WALL, TARGET_SKY }; /* what rays meet */

/* Searches for brushes and lamps reach this far past a box, since light is measured just off it. */
enum { NEAR_MARGIN = 1 };

typedef struct Occluders {
    const Scene *scene;
    Tracer *walls; /* every side that stops light, the sky included */
    Tracer *sky;
    MeshOccluders *meshes;
    MovingOccluders moving;
    Bvh opaque;      /* by brush: those that let no light in */
    bool *has_holes; /* by texture */
    bool sealed;     /* if not, the void shines like the sky */
    bool has_sky;
} Occluders;

Occluders occluders_create(RTCDevice device, const Scene *scene, const Draft *draft,
                           Report *report);
void occluders_free(Occluders *occluders);

bool occluders_include(const Occluders *occluders, const SceneBrush *brush);

/* Whether a point is in or on a brush that lets no light in. */
bool occluders_bury(const Occluders *occluders, Point point);

/* Moves a lamp that is on or just under the sides of brushes out into the air: by the shortest way
 * that leads into a cell, or else by the shortest of all. */
Point occluders_avoid(const Occluders *occluders, const Draft *draft, Point position);
