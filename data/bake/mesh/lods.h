/* Simplifies meshes. Positions are in places. Light and colour lie at the vertices, so even on flat
 * ground an edge strays by `edge_error` of its length. */
#pragma once

#include "data/bake/mesh/parts.h"

/* Adds coarser LODs, and orders the vertices to suit. `texels` is the texture's size. */
void lods_add(DraftPart *part, const float texels[2], double edge_error);

/* Brings a mesh as near as it can to the size of one part. Returns how many places it strays. */
uint32_t lods_simplify_whole(Mesh *mesh, double edge_error);
