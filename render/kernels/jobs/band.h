/* One band of the frame, with all that is needed to shade it. Bands are independent jobs. */
#pragma once

#include "render/cover/coverage.h"
#include "render/kernels/kernels.h"
#include "render/surface/perspective.h"

typedef struct Band {
    uint8_t *pixels; /* its top left; whole tiles can be written */
    int32_t pitch;
    int32_t top;   /* its row on the screen */
    bool is_small; /* the frame is drawn in spans, not blocks */
    const Kernel *kernel;
    const PatchList *patches;
    const uint8_t *texels;      /* the lit ones */
    const struct FogTable *fog; /* NULL if there is none */
    const struct FadeTable *to_fog;
} Band;

static inline uint8_t *span_pixels(const Band *band, const PixelSpan *span)
{
    return band->pixels + (ptrdiff_t)span->row * band->pitch + span->left;
}

/* Spans are textured row by row, with true perspective every 16 or 32 pixels. They are for small
 * frames, and for wherever blocks are too coarse. A sight that has an ink is painted with that. */
void spans_draw_patch(const Band *band, const VisibleSurface *visible, const ScreenPatch *patch);

/* `pixels` has 16 bits for each of four rows. */
void spans_draw_block(const Band *band, const VisibleSurface *visible, int32_t left, int32_t row,
                      uint64_t pixels);
