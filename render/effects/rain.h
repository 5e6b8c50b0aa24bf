/* Rain over the finished frame. Drops fall in lanes that slant down the screen, each lane with its
 * own spacing and speed. */
#pragma once

#include "render/kernels/jobs/band.h"
#include "render/view/view.h"

enum { DROP_LIMIT = 1024 };

typedef struct RainDrop {
    int16_t x, y; /* the pixel at the drop's top, which may be above the screen */
} RainDrop;

typedef struct Rain {
    Rect screen;
    int32_t length; /* of every drop, in rows */
    int32_t count;
    RainDrop drops[DROP_LIMIT];
} Rain;

void rain_begin(Rain *rain, const View *view, Rect screen);
void rain_draw(const Rain *rain, const FadeTable *to_white, const Band *band);
