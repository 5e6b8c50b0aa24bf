/* Collision meshes: a BVH over the triangles of each master that has solid instances. */
#pragma once

#include "data/bake/common/draft.h"

/* Adds a CollisionMesh for each solid instance that does not turn, and a BVH for each of their
 * masters. Gives every instance's value for Solid.collision_mesh, in an array for the caller to
 * free. */
uint32_t *collision_meshes_add(Draft *draft, const Scene *scene);
