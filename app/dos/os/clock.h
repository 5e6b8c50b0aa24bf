/* Time to the microsecond, from the BIOS's ticks and the timer chip's count between them.
 * platform_nanoseconds() is right only between these two calls. */
#pragma once

void clock_start(void);
void clock_stop(void);
