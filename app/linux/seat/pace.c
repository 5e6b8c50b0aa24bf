#include "app/linux/seat/pace.h"

enum { MARGIN = 4000000 }; /* nanoseconds, for waking late and for the driver to queue the flip */

static int64_t later(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* When the next frame should be seen. With a real refresh `shown_at` sets the beat, and without one
 * `due` limits the frame rate. That limit is a little fast, so that it can never hold a frame back
 * from a real refresh. */
static int64_t next_due(const Pace *pace, const Display *display)
{
    return later(pace->due, display->shown_at) + display->period - display->period / 128;
}

int64_t pace_frame_start(const Pace *pace, const Display *display)
{
    int64_t lead = pace->cost + pace->cost / 2 + MARGIN;
    return next_due(pace, display) - (lead < display->period ? lead : display->period);
}

int64_t pace_begin_frame(Pace *pace, const Display *display, int64_t now)
{
    pace->due = later(next_due(pace, display), now);
    return pace->due;
}

void pace_end_frame(Pace *pace, int64_t cost)
{
    pace->cost = later(cost, pace->cost - pace->cost / 64);
}
