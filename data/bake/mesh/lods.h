/* LOD (level of detail) generation, by mesh simplification with meshoptimizer. Positions and errors
 * are in places (see masters.h). Light and colour lie at the vertices, so even on flat ground an
 * edge counts as an error of `edge_error` times its length. */
#pragma once

#include "data/bake/mesh/parts.h"

/* Adds coarser LODs, and orders the vertices to suit. `texels` is the texture's size. */
void lods_add(DraftPart *part, const float texels[2], double edge_error);

/* Simplifies a whole mesh toward the size of one part, for distant instances. Returns the error, in
 * places. */
uint32_t lods_simplify_whole(Mesh *mesh, double edge_error);
