/* Draws the HUD's text and boxes on a renderer's overlay, in dots of several pixels. */
#pragma once

#include "app/library/kinlamp.h"
#include "data/base/text.h"

typedef struct HudPainter {
    kl_renderer *renderer;
    int32_t width, height; /* of the frame */
    int32_t scale;         /* pixels to a dot */
    uint32_t colour;
} HudPainter;

/* Its dots grow with the frame, which is at least 320 by 240 of them unless it has fewer pixels. */
HudPainter painter_for(kl_renderer *renderer);

/* Fills a rectangle of dots whose top left is at this pixel. */
void paint_box(const HudPainter *painter, int32_t x, int32_t y, int32_t dots_across,
               int32_t dots_down);

/* Draws one line, whose top left is at this pixel. */
void paint_text(const HudPainter *painter, int32_t x, int32_t y, TextSpan text);
