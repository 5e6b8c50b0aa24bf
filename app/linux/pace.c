#include "app/linux/pace.h"

enum {
    MARGIN = 4000000,       /* for waking late, and for the driver to queue the flip */
    OWED_LIMIT = 250000000, /* the game slows down below four frames a second */
};

static int64_t later(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

Pace pace_begin(int64_t now)
{
    return (Pace){.simulated = now, .target = now};
}

/* With a real refresh `shown_at` sets the beat, and without one `due` is the limiter. That runs a
 * little fast, so that it can never hold a frame back from a real refresh. */
static int64_t next_due(const Pace *pace, const Display *display)
{
    return later(pace->due, display->shown_at) + display->period - display->period / 128;
}

int64_t pace_frame_start(const Pace *pace, const Display *display)
{
    int64_t lead = pace->cost + pace->cost / 2 + MARGIN;
    return next_due(pace, display) - (lead < display->period ? lead : display->period);
}

void pace_begin_frame(Pace *pace, const Display *display, int64_t now)
{
    pace->due = later(next_due(pace, display), now);
    pace_aim(pace, pace->due);
}

void pace_end_frame(Pace *pace, int64_t cost)
{
    pace->cost = later(cost, pace->cost - pace->cost / 64);
}

void pace_aim(Pace *pace, int64_t time)
{
    pace->target = later(pace->target, time);
    pace->simulated = later(pace->simulated, pace->target - OWED_LIMIT);
}

int32_t pace_take_tick(Pace *pace)
{
    int32_t owed = (int32_t)(pace->target - pace->simulated);
    if (owed < TICK_NANOSECONDS)
        return 0;
    pace->simulated += TICK_NANOSECONDS;
    return owed;
}

Fixed16 pace_blend(const Pace *pace)
{
    return fixed_divide((int32_t)(pace->target - pace->simulated), TICK_NANOSECONDS, 16);
}
