/* Portal rendering. An inlet is a portal between two cells. The walk finds the cells that can be
 * seen through them, and draws what is in those cells from front to back.
 *
 * It goes down the BSP tree, near side first, but only into cells that have been reached. Each cell
 * has a bound on the screen, and portal clipping passes on to its neighbours the part of that bound
 * which each inlet fills. Every way into a cell is nearer than the cell, so its bound is complete
 * before it is used. Bounds are trimmed to the pixels that are still open, so a pillar or a shut
 * door ends the walk too.
 *
 * Back-face removal (backface culling) costs nothing here: a wall lies in the plane of a BSP node,
 * and is drawn only if its cell is on the same side of that plane as the eye. detail_bsp.c does the
 * like for detail, and render/mesh/triangle_cull.c culls the triangles of meshes. */
#pragma once

#include "render/visibility/detail_bsp.h"

typedef struct InletWalk {
    Drawing *drawing;
    FragmentStack fragments;
    uint32_t frame;  /* a stamp */
    bool everywhere; /* the eye is in no cell, so all count as reached */
    struct BspNodeState *bsp_nodes;
    struct CellState *cells;
    struct FacetState *facets;
} InletWalk;

void inlet_walk_init(InletWalk *walk, Arena *arena, Drawing *drawing);
/* Adds all that may be seen to the drawing. */
void inlet_walk_run(InletWalk *walk);
