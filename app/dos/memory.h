/* What DOS adds to app/platform/memory.h. A DPMI host may page to disk, as CWSDPMI does, so an
 * arena can be created when physical memory has run out. */
#pragma once

#include "app/platform/memory.h"

/* The largest arena, of at most `wanted` bytes, that could be had now without swapping. */
size_t memory_available(size_t wanted);

/* Whether an arena of that size could be had now, by swapping if need be. If not, prints why. */
bool memory_can_get(size_t size);

/* Whether the arenas that exist now are more than physical memory holds. */
bool memory_check_swapping(void);

/* Prints one warning if memory_check_swapping() has ever been true. */
void memory_report_swapping(void);
