/* The monotonic clock, with which the kernel also stamps page flips. */
#pragma once

#include <stdint.h>
#include <time.h>

enum { MILLISECOND = 1000000, SECOND = 1000 * MILLISECOND };

/* Nanoseconds since some moment in the past. */
static inline int64_t clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * SECOND + now.tv_nsec;
}
