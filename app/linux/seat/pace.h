/* Frame pacing: when to start a frame, so that its input is as fresh as can be. Times are as in
 * display.h.
 *
 *     shown_at                          start       due
 *        |---------- asleep --------------|-- draw --|     input is read at `start`,
 *        |<----------------- period ---------------->|     and the frame shows the world at `due`
 */
#pragma once

#include "render/display/display.h"

/* Starts as all zero. */
typedef struct Pace {
    int64_t due;  /* when the last frame was meant to be seen */
    int64_t cost; /* the time that the slowest recent frame took */
} Pace;

/* The latest time at which the next frame can safely be started. */
int64_t pace_frame_start(const Pace *pace, const Display *display);

/* Notes that a frame is started. Returns the time when it will be seen. */
int64_t pace_begin_frame(Pace *pace, const Display *display, int64_t now);

/* Notes how long the frame took, from reading its input to handing it to the display. */
void pace_end_frame(Pace *pace, int64_t cost);
