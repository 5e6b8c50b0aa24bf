/* The fixed time step: counts the ticks that are owed to keep up with a clock. Times are in
 * nanoseconds. */
#pragma once

#include "app/library/kinlamp.h"

enum { TICK_NANOSECONDS = 1000000000 / KL_TICKS_A_SECOND };

typedef struct Ticker {
    int64_t simulated; /* the time of the last tick */
    int64_t target;    /* the time that ticks are to catch up with */
} Ticker;

Ticker ticker_begin(int64_t now);

/* Moves the target on to `time`. After a long stall the simulation loses time instead of racing. */
void ticker_aim(Ticker *ticker, int64_t time);

/* If a tick is owed, counts it as run and returns all the time that was owed. Otherwise 0. */
int32_t ticker_take_tick(Ticker *ticker);

/* How far the target lies past the last tick, as a share of a tick, up to KL_ONE. */
kl_fixed ticker_blend(const Ticker *ticker);
