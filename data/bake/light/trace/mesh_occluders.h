/* The instances that cast shadows: those that stand still. */
#pragma once

#include "data/bake/common/draft.h"
#include "data/bake/light/trace/tracer.h"

/* What their targets point to, in stb_ds arrays. */
typedef struct MeshOccluders {
    TraceMesh whole;
    struct CutoutTriangle *cutouts; /* the triangles that have holes */
} MeshOccluders;

/* Adds to `targets`, with the given `id`. `has_holes` is by texture. The result must outlive them.
 */
MeshOccluders *mesh_occluders_create(const Draft *draft, const Scene *scene, const bool *has_holes,
                                     int id, TraceTarget **targets, Report *report);
void mesh_occluders_free(MeshOccluders *meshes);
