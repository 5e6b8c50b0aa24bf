/* Makes what a body bumps into in a solid instance. */
#pragma once

#include "data/bake/common/draft.h"

/* Adds a CollisionMesh for each solid instance that does not turn, and a tree over each of their
 * masters. Gives a Solid's `collision_mesh` for every instance, in an array for the caller to free.
 */
uint32_t *collision_meshes_add(Draft *draft, const Scene *scene);
