/* Scan conversion: finds where a shape starts and ends on each row, by stepping down its edges. */
#pragma once

#include "render/clip.h"

typedef struct Edge {
    int32_t row, end_row;
    Fixed16 x; /* on `row`; its whole part is the first pixel to the right of the edge */
    Fixed16 slope;
} Edge;

/* One side of a shape: edges that follow one another down, with no row left out. */
typedef struct Chain {
    int32_t count;
    Edge edges[2 * SHAPE_LIMIT + 1];
} Chain;

/* Gives the left and right sides of the shape and its margin, over the rows of its `rect`. */
void scan_shape(const Shape *shape, Chain chains[2]);
