/* Runs a viewer's fixed ticks to keep up with a clock. Times are nanoseconds. */
#pragma once

#include "app/viewer/viewer.h"
#include "input/input.h"

enum { TICK_NANOSECONDS = 1000000000 / KL_TICKS_A_SECOND };

typedef struct Ticker {
    int64_t simulated; /* the time of the last tick */
    int64_t target;    /* the time that ticks are to catch up with */
} Ticker;

Ticker ticker_begin(int64_t now);

/* Aims the ticks at `time`. After a long stall the viewer loses time instead of racing. */
void ticker_aim(Ticker *ticker, int64_t time);

/* If a tick is owed, counts it as run and returns all the time that was owed. Otherwise 0. */
int32_t ticker_take_tick(Ticker *ticker);

/* Runs one tick and stores the actions that were pressed in it. Returns false if none is owed. */
bool ticker_step(Ticker *ticker, Viewer *viewer, Input *input, ActionSet *pressed);

/* Runs every tick that is owed, and returns the actions that were pressed in them. */
ActionSet ticker_run(Ticker *ticker, Viewer *viewer, Input *input);

/* For viewer_view(), once no tick is owed. */
Fixed16 ticker_blend(const Ticker *ticker);
