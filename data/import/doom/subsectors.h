/* A level's floor plan, cut along its lines into convex plots. The WAD's own nodes are not used:
 * their corners are rounded, and an editor may have saved none. */
#pragma once

#include "data/import/doom/map.h"

enum { NO_SUBSECTOR = -1, SUBSECTOR_LIMIT = 150000 };

/* A stretch of a plot's edge with one plot beyond it, and at most one line on it. */
typedef struct SubsectorEdge {
    Linear plane;            /* faces out of the plot */
    Point ends[2];           /* anticlockwise round the plot */
    int neighbour;           /* or NO_SUBSECTOR, at the rim of the plan */
    int side;                /* of `line`: the one that is seen from beyond */
    const DoomLinedef *line; /* or NULL */
} SubsectorEdge;

typedef struct Subsector {
    Polygon outline; /* at z 0, facing up */
    SubsectorEdge *edges;
    int sector; /* NO_SECTOR for rock */
} Subsector;

typedef struct DoomNode DoomNode;

/* Its arrays are stb_ds arrays. */
typedef struct DoomBsp {
    Subsector *subsectors;
    DoomNode *nodes;
} DoomBsp;

/* Borrows `map`. Returns false if it is too intricate. Free it in either case. */
bool doom_bsp_build(DoomBsp *bsp, const DoomMap *map);
void doom_bsp_free(DoomBsp *bsp);

/* NO_SECTOR in rock. */
int doom_bsp_sector_at(const DoomBsp *bsp, Point point);
