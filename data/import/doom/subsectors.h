/* A level's floor plan, cut along its lines into convex plots. The WAD's own nodes are not used:
 * their corners are rounded, and an editor may have saved none. */
#pragma once

#include "data/import/doom/map.h"

enum { NO_PLOT = -1, PLOT_LIMIT = 150000 };

/* A stretch of a plot's edge with one plot beyond it, and at most one line on it. */
typedef struct Border {
    Linear plane;         /* faces out of the plot */
    Point ends[2];        /* anticlockwise round the plot */
    int beyond;           /* or NO_PLOT, at the rim of the plan */
    int side;             /* of `line`: the one that is seen from beyond */
    const DoomLine *line; /* or NULL */
} Border;

typedef struct Plot {
    Polygon outline; /* at z 0, facing up */
    Border *borders;
    int sector; /* NO_SECTOR for rock */
} Plot;

typedef struct PlanCut PlanCut;

/* Its arrays are stb_ds arrays. */
typedef struct Plan {
    Plot *plots;
    PlanCut *cuts;
} Plan;

/* Borrows `map`. Returns false if it is too intricate. Free it in either case. */
bool plan_draw(Plan *plan, const DoomMap *map);
void plan_free(Plan *plan);

/* NO_SECTOR in rock. */
int plan_sector_at(const Plan *plan, Point point);
