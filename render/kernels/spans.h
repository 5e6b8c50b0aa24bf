/* Texture mapping in spans, row by row, with a perspective divide every 16 or 32 pixels. It draws
 * small frames, and whatever blocks cannot in large ones. Every kernel shares it. A surface that
 * has an ink is filled with that. */
#pragma once

#include "render/kernels/jobs/band.h"

/* Draws a patch whose pixels are stored as spans. */
void spans_draw_patch(const Band *band, const VisibleSurface *visible, const ScreenPatch *patch);

/* Draws a patch whose pixels are stored as tiles. */
void spans_draw_tiles(const Band *band, const VisibleSurface *visible, const ScreenPatch *patch);

/* Draws the block whose top left is at `left` and `row` in the band. `pixels` is its mask. */
void spans_draw_block(const Band *band, const VisibleSurface *visible, int32_t left, int32_t row,
                      uint64_t pixels);
