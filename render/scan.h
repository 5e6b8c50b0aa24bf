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

/* Writes the whole part of the edge's x for each of its rows, and perhaps for up to 3 more. */
static inline void edge_trace(int32_t *by_row, const Edge *edge)
{
    const uint32_t slope = (uint32_t)edge->slope;
    uint32_t x = (uint32_t)edge->x;
    for (int32_t *row = by_row + edge->row, *end = by_row + edge->end_row; row < end; row += 4)
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++, x += slope)
            row[i] = (int32_t)x >> 16;
}
