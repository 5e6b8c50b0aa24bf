/* The simulation's fixed time step, the tick. */
#pragma once

#include "data/math/fixed.h"

enum { TICKS_A_SECOND = 100, TICK_MILLISECONDS = 1000 / TICKS_A_SECOND };

/* Turns a constant rate a second into a Fixed16 rate a tick. */
#define EACH_TICK(rate) ((FIXED16(rate) + TICKS_A_SECOND / 2) / TICKS_A_SECOND)

/* A time as the nearest whole number of ticks. */
static inline int32_t ticks_of_seconds(Fixed16 seconds)
{
    int32_t half_ticks = fixed_multiply(seconds, 2 * TICKS_A_SECOND, 16);
    return (half_ticks + 1) >> 1;
}

/* As ticks_of_seconds(), but any time above 0 is at least a tick. */
static inline int32_t ticks_of_duration(Fixed16 seconds)
{
    return int_max(ticks_of_seconds(seconds), seconds > 0);
}
