/* What Linux adds to kl_system_allocator(). */
#pragma once

#include <stddef.h>

/* Has the kernel supply every page of a block now, so that no page fault comes in mid-frame. */
void allocator_prefault(void *memory, size_t size);
