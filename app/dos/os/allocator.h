/* What DOS adds to kl_system_allocator(). A DPMI host may page to disk, as CWSDPMI does, so a block
 * can be granted when physical memory has run out. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* All are in bytes. */
typedef struct AllocatorUse {
    size_t physical;     /* what all blocks together can have without swapping */
    size_t held;         /* by the blocks that exist now */
    size_t last_refused; /* the size of the last request that failed */
    bool is_swapping;    /* the host has a swap file, and `held` is more than `physical` */
} AllocatorUse;

AllocatorUse allocator_use(void);

/* The largest block, of at most `wanted` bytes, that could be had now without swapping. */
size_t allocator_available(size_t wanted);

/* Whether a block of `size` bytes could be had now, by swapping if need be. */
bool allocator_can_grant(size_t size);
