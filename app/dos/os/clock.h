/* Time to the microsecond, from the BIOS's ticks and the count of the timer chip (PIT) between
 * them. */
#pragma once

#include <stdint.h>

void pit_clock_start(void);
void pit_clock_stop(void);

/* Nanoseconds. It never goes back, and keeps true time only between the two calls above. */
uint64_t pit_clock_now(void);
