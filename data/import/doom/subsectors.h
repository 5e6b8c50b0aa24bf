/* A node builder: a 2D BSP tree that splits a Doom level along its linedefs into convex subsectors.
 * The WAD's own nodes are not used: their vertices are rounded, and an editor may have saved
 * none. */
#pragma once

#include "data/import/doom/map.h"

enum { NO_SUBSECTOR = -1, SUBSECTOR_LIMIT = 150000, NODE_BUILDER_DEPTH_LIMIT = 400 };

/* Part of a subsector's outline, with one subsector on its other side and at most one linedef on
 * it. */
typedef struct SubsectorEdge {
    Linear plane;            /* faces out of the subsector */
    Point ends[2];           /* anticlockwise round the subsector */
    int neighbour;           /* a subsector, or NO_SUBSECTOR on the outer box */
    int side;                /* the side of `line` that is seen from the neighbour */
    const DoomLinedef *line; /* or NULL */
} SubsectorEdge;

typedef struct Subsector {
    Polygon outline; /* at z 0, facing up */
    SubsectorEdge *edges;
    int sector; /* NO_SECTOR for solid space */
} Subsector;

typedef struct DoomNode DoomNode;

/* Both arrays are stb_ds arrays, and node 0 is the root. */
typedef struct DoomBsp {
    Subsector *subsectors;
    DoomNode *nodes;
} DoomBsp;

/* Borrows `map`. Returns false if the tree is too large or too deep. Free it in either case. */
bool doom_bsp_build(DoomBsp *bsp, const DoomMap *map);
void doom_bsp_free(DoomBsp *bsp);

/* The sector that contains `point` in X and Y, or NO_SECTOR in solid space. */
int doom_bsp_sector_at(const DoomBsp *bsp, Point point);
