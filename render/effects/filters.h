/* Screen filters over the finished frame: drifting mist, and a vignette that darkens the edges.
 * Each is a shade map, which gives every rectangle of a coarse grid one amount to fade by. */
#pragma once

#include "render/kernels/jobs/band.h"
#include "render/view/view.h"

/* The size of a shade map's rectangles, and the loop that fades a row of them. */
typedef struct FilterGrid FilterGrid;

extern const FilterGrid filter_grid_of_blocks;         /* 16 x 4 pixels */
extern const FilterGrid filter_grid_of_quarter_blocks; /* 8 x 2 pixels */

/* The strength comes from the view's air, and must be above 0. */
void filter_mist(const Band *band, const FilterGrid *grid, const FadeTable *fade, const View *view,
                 Rect screen);
void filter_edges(const Band *band, const FilterGrid *grid, const FadeTable *fade, const View *view,
                  Rect screen);
