/* Finds the floors of a model, by dropping a grid of plumb lines through it. */
#pragma once

#include "data/import/scene/mesh.h"

/* Where one line meets something that faces up and could be stood on. */
typedef struct FloorSample {
    Point at;
    double headroom; /* INFINITY under the sky */
    int column, row;
    bool is_level;
    bool is_blocked; /* a wall stands there */
} FloorSample;

typedef struct FloorGrid {
    FloorSample *samples; /* an stb_ds array, line by line and upward */
    int *firsts;          /* by line, and one more: where its footings begin */
    int columns, rows;
    Point corner;
    double spacing;
} FloorGrid;

/* Z is up. Only `is_blocked` depends on the scale. */
FloorGrid floor_grid_create(const SceneMaster *whole);
void floor_grid_free(FloorGrid *grid);

/* How far a player could walk in one of eight ways, anticlockwise from +X, up to `limit`. */
double floor_grid_walk_distance(const FloorGrid *grid, const FloorSample *from, int direction,
                                double limit);

/* The shortest of those runs. It is negative if there is no room to stand. */
double floor_grid_clearance(const FloorGrid *grid, const FloorSample *sample, double limit);
