/* What the DOS program says of memory: that there is too little, or that the level swaps. */
#pragma once

#include "app/dos/os/allocator.h"
#include "app/platform/memory.h"

/* Whether `size` bytes could be had now, by swapping if need be. If not, prints why. */
bool memory_can_get(size_t size);

/* Whether more is allocated now than physical memory holds. */
bool memory_check_swapping(void);

/* Prints one warning if memory_check_swapping() has ever been true. */
void memory_report_swapping(void);
