/* One band of the frame, with all that is needed to shade it. Bands are independent jobs. */
#pragma once

#include "render/cover.h"
#include "render/sight.h"

typedef struct Band {
    uint8_t *pixels; /* its top left; whole tiles can be written */
    int32_t pitch;
    int32_t top; /* its row on the screen */
    const Patches *patches;
    const uint8_t *texels; /* the lit ones */
} Band;

/* Textures pixels `left` to `right` - 1 of one row of the band, with true perspective every 16.
 * This is for small frames, and for wherever blocks are too coarse. */
void span_draw(const Band *band, const Sight *sight, int32_t row, int32_t left, int32_t right);

/* Draws a patch as spans, or paints it if the sight has an ink. */
void spans_draw_patch(const Band *band, const Sight *sight, const Patch *patch);

/* Draws the set bits of `pixels`, where bit 0 is at `left`. */
void spans_draw_bits(const Band *band, const Sight *sight, int32_t row, int32_t left,
                     uint32_t pixels);
