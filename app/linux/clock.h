/* The clock that the kernel stamps page flips with. */
#pragma once

#include <stdint.h>
#include <time.h>

/* Nanoseconds. */
static inline int64_t clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}
