/* When to draw, and how many ticks to run first. Times are as in display.h.
 *
 *     shown_at                          start       due
 *        |---------- asleep --------------|-- draw --|     input is read at `start`,
 *        |<----------------- period ---------------->|     and the frame shows the world at `due`
 */
#pragma once

#include "app/play/game.h"
#include "render/display/display.h"

enum { TICK_NANOSECONDS = 1000000000 / TICKS_A_SECOND };

typedef struct Pace {
    int64_t due;       /* when the last frame was meant to be seen */
    int64_t cost;      /* of the slowest recent frame */
    int64_t simulated; /* the time of the last tick */
    int64_t target;    /* the time that ticks are to catch up with */
} Pace;

Pace pace_begin(int64_t now);

/* The latest time at which the next frame can safely be started. */
int64_t pace_frame_start(const Pace *pace, const Display *display);

/* A frame is started: aims the ticks at the time when it will be seen. */
void pace_begin_frame(Pace *pace, const Display *display, int64_t now);
void pace_end_frame(Pace *pace, int64_t cost);

/* Aims the ticks at `time`. After a long stall the game loses time instead of racing. */
void pace_aim(Pace *pace, int64_t time);

/* If a tick is owed, counts it as run and returns all the time that was owed. Otherwise 0. */
int32_t pace_take_tick(Pace *pace);

/* For game_view(), once no tick is owed. */
Fixed16 pace_blend(const Pace *pace);
