/* The simulation's clock. */
#pragma once

#include "data/math/fixed.h"

enum { TICKS_A_SECOND = 100, TICK_MILLISECONDS = 1000 / TICKS_A_SECOND };

/* A constant rate a second, as a Fixed16 rate a tick. */
#define EACH_TICK(rate) ((FIXED16(rate) + TICKS_A_SECOND / 2) / TICKS_A_SECOND)

/* Rounded to the nearest tick. */
static inline int32_t ticks_of_seconds(Fixed16 seconds)
{
    return (fixed_multiply(seconds, TICKS_A_SECOND, 15) + 1) >> 1;
}

/* The same, but any time above 0 is at least a tick. */
static inline int32_t ticks_of_duration(Fixed16 seconds)
{
    return int_max(ticks_of_seconds(seconds), seconds > 0);
}
