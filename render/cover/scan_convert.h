/* Scan conversion: finds where a shape starts and ends on each row, by stepping down its edges. */
#pragma once

#include "render/view/frustum_clip.h"

typedef struct ScanEdge {
    int32_t row, end_row;
    Fixed16 x; /* on `row`; its whole part is the first pixel to the right of the edge */
    Fixed16 slope;
} ScanEdge;

/* One side of a shape: edges that follow one another down, with no row left out. */
typedef struct EdgeChain {
    int32_t count;
    ScanEdge edges[2 * WINDING_POINT_LIMIT + 1];
} EdgeChain;

/* Gives the left and right sides of the shape and its margin, over the rows of its `rect`. */
void scan_polygon(const ScreenPolygon *polygon, EdgeChain chains[2]);
