/* Tells the architecture in a model from its ornaments, by the size of their triangles. */
#pragma once

#include "data/import/scene/mesh.h"

/* Copies into `coarse` the triangles of `master` that should become slabs once they are scaled by
 * `scale`, and into `dense` the rest. Either may be left with no meshes. */
void master_split_coarse(const SceneMaster *master, double scale, SceneMaster *coarse,
                         SceneMaster *dense);
