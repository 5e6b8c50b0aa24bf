/* Finds the floors of a model, by dropping a grid of plumb lines through it. */
#pragma once

#include "data/import/scene/mesh.h"

/* Where one line meets something that faces up and could be stood on. */
typedef struct Footing {
    Point at;
    double headroom; /* INFINITY under the sky */
    int column, row;
    bool is_level;
    bool is_blocked; /* a wall stands there */
} Footing;

typedef struct Storeys {
    Footing *footings; /* an stb_ds array, line by line and upward */
    int *firsts;       /* by line, and one more: where its footings begin */
    int columns, rows;
    Point corner;
    double spacing;
} Storeys;

/* Z is up. Only `is_blocked` depends on the scale. */
Storeys storeys_find(const SceneMaster *whole);
void storeys_free(Storeys *storeys);

/* How far a player could walk in one of eight ways, anticlockwise from +X, up to `limit`. */
double storeys_run(const Storeys *storeys, const Footing *from, int way, double limit);

/* The shortest of those runs. It is negative if there is no room to stand. */
double storeys_elbow_room(const Storeys *storeys, const Footing *footing, double limit);
