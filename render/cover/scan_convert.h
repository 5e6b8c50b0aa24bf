/* Scan conversion: finds where a polygon starts and ends on each row, by stepping down its edges.
 */
#pragma once

#include "render/kernels/jobs/cover.h"

/* Gives the left and right sides of the polygon, grown by its margin, over the rows of its `rect`.
 */
void scan_polygon(const ScreenPolygon *polygon, EdgeChain chains[2]);
