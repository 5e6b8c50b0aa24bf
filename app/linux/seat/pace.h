/* When to draw, and how many ticks to run first. Times are as in display.h.
 *
 *     shown_at                          start       due
 *        |---------- asleep --------------|-- draw --|     input is read at `start`,
 *        |<----------------- period ---------------->|     and the frame shows the world at `due`
 */
#pragma once

#include "app/commands/ticker.h"
#include "render/display/display.h"

typedef struct Pace {
    int64_t due;  /* when the last frame was meant to be seen */
    int64_t cost; /* of the slowest recent frame */
    Ticker ticker;
} Pace;

Pace pace_begin(int64_t now);

/* The latest time at which the next frame can safely be started. */
int64_t pace_frame_start(const Pace *pace, const Display *display);

/* A frame is started: aims the ticks at the time when it will be seen. */
void pace_begin_frame(Pace *pace, const Display *display, int64_t now);
void pace_end_frame(Pace *pace, int64_t cost);
