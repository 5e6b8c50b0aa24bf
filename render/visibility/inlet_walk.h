/* The inlet walk: finds the cells that can be seen, and draws what is in them from front to back.
 *
 * It follows the tree of splits, near side first, but only into cells that have been reached. Each
 * cell has a bound on the screen, and passes on to its neighbours the part of it that each inlet
 * fills. Every way into a cell is nearer than the cell, so the bound is complete before it is used.
 * Bounds are trimmed to the pixels still open, so a pillar or a shut door ends the walk too. */
#pragma once

#include "render/visibility/detail_bsp.h"

typedef struct InletWalk {
    Drawing *drawing;
    FragmentStack fragments;
    uint32_t frame;
    bool everywhere; /* the eye is in no cell, so all count as reached */
    struct BspNodeState *bsp_nodes;
    struct CellState *cells;
    struct FacetState *facets;
} InletWalk;

void inlet_walk_init(InletWalk *walk, Arena *arena, Drawing *drawing);
void inlet_walk_run(InletWalk *walk);
