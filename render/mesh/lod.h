/* LOD selection: the coarsest level of detail of a mesh whose error is too small to see. */
#pragma once

#include "render/mesh/instance_state.h"

/* The range of parts to draw for a placed instance: its master's distant parts if they are all fine
 * enough, and otherwise the master's own. */
Master lod_choose_parts(const Level *level, const InstanceState *state, const Camera *camera);

/* The LOD for a part whose nearest point is at `depth` units. */
const Lod *lod_choose(const MeshPart *part, const InstanceState *state, int32_t depth,
                      const Camera *camera);
