/* Mesh occluders: the triangles of the instances that cast shadows, which are those that stand
 * still. */
#pragma once

#include "data/bake/common/draft.h"
#include "data/bake/light/trace/tracer.h"

/* Owns the geometry that the instances' TraceTargets point to. */
typedef struct MeshOccluders {
    TraceMesh whole;
    struct CutoutTriangle *cutouts; /* an stb_ds array of the triangles whose textures have holes */
} MeshOccluders;

/* Adds the instances to `targets`, an stb_ds array, with the given `id`. `has_holes` is by texture.
 * The result must outlive the targets. */
MeshOccluders *mesh_occluders_create(const Draft *draft, const Scene *scene, const bool *has_holes,
                                     int id, TraceTarget **targets, Report *report);
void mesh_occluders_free(MeshOccluders *meshes);
