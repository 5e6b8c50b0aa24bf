/* Occluders: all that shadow rays are traced against, which is brushes, meshes and movers. */
#pragma once

#include "data/bake/common/bvh.h"
#include "data/bake/light/trace/mesh_occluders.h"
#include "data/bake/light/trace/moving_occluders.h"

enum { TARGET_WALL, TARGET_SKY }; /* the ids of TraceTargets */

/* Searches for brushes and lamps reach this many units past a surface's box, since light is
 * measured just off the surface. */
enum { NEAR_MARGIN = 1 };

typedef struct Occluders {
    const Scene *scene;
    Tracer *walls; /* every static polygon that stops light, the sky included */
    Tracer *sky;
    MeshOccluders *meshes;
    MovingOccluders moving;
    Bvh opaque;      /* by brush: its bounds if it lets no light in, or else an empty box */
    bool *has_holes; /* by texture */
    bool sealed;     /* if the level is not sealed, the void shines like the sky */
    bool has_sky;
} Occluders;

Occluders occluders_create(RTCDevice device, const Scene *scene, const Draft *draft,
                           Report *report);
void occluders_free(Occluders *occluders);

/* Whether a brush casts a shadow that never changes. */
bool occluders_include_brush(const Occluders *occluders, const SceneBrush *brush);

/* Whether a point is in or on a brush that lets no light in. */
bool occluders_contain(const Occluders *occluders, Point point);

/* Gives a lamp's position, moved into the air if it is on or just under the sides of brushes. It
 * takes the shortest move that leads into a cell, or else the shortest of all. */
Point occluders_nudge_lamp(const Occluders *occluders, const Draft *draft, Point position);
