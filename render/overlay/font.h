/* A bitmap font of printable ASCII, and the pen that draws it on a band of a frame. */
#pragma once

#include "data/base/text.h"
#include "render/view/frame.h"

/* A character's size in dots, with the space between characters and between lines. A dot is a
 * square of pixels. */
enum { FONT_WIDTH = 6, FONT_HEIGHT = 11 };

typedef struct Pen {
    const Frame *frame;
    int32_t top, bottom; /* the pen draws only on rows from `top` to `bottom` - 1 */
    int32_t scale;       /* pixels to a dot */
    uint8_t ink;
} Pen;

/* Fills a rectangle of dots whose top left is at this pixel. */
void font_fill(const Pen *pen, int32_t x, int32_t y, int32_t dots_across, int32_t dots_down);

/* Draws one line, whose top left is at this pixel. What the font lacks is drawn as a box. */
void font_draw(const Pen *pen, int32_t x, int32_t y, TextSpan text);
