/* Draws the HUD's text and boxes on a renderer's overlay. Sizes are in dots: a dot is a square of
 * pixels, which grows with the frame. */
#pragma once

#include "app/library/kinlamp.h"
#include "data/base/text.h"

typedef struct HudPainter {
    kl_renderer *renderer;
    int32_t width, height; /* of the frame, in pixels */
    int32_t scale;         /* pixels to the side of a dot */
    uint32_t colour;
} HudPainter;

/* Chooses the largest dots of which the frame holds 320 by 240, and at least one pixel. */
HudPainter painter_for(kl_renderer *renderer);

/* Fills a rectangle of dots whose top left is at this pixel. */
void paint_box(const HudPainter *painter, int32_t x, int32_t y, int32_t width, int32_t height);

/* Draws one line, whose top left is at this pixel. */
void paint_text(const HudPainter *painter, int32_t x, int32_t y, TextSpan text);
