/* Finds the walkable floors of a model, by casting a grid of vertical rays through it. */
#pragma once

#include "data/import/scene/mesh.h"

/* A point where a ray hits a surface that is level enough to stand on. */
typedef struct FloorSample {
    Point at;
    double headroom; /* INFINITY under the sky */
    int column, row;
    bool is_level;
    bool is_blocked; /* a wall crosses its square at body height */
} FloorSample;

typedef struct FloorGrid {
    FloorSample *samples; /* an stb_ds array, ray by ray and then upward */
    int *firsts;          /* by ray, and one more: the index of its first sample */
    int columns, rows;
    Point corner;
    double spacing;
} FloorGrid;

/* Samples `whole`, whose Z is up. Only `is_blocked` depends on the model's scale. */
FloorGrid floor_grid_create(const SceneMaster *whole);
void floor_grid_free(FloorGrid *grid);

/* How far a player could walk from a sample, up to `limit`. `direction` counts eighths of a turn
 * anticlockwise from +X. */
double floor_grid_walk_distance(const FloorGrid *grid, const FloorSample *from, int direction,
                                double limit);

/* The shortest walk distance of the eight directions. It is negative if there is no room to
 * stand. */
double floor_grid_clearance(const FloorGrid *grid, const FloorSample *sample, double limit);
