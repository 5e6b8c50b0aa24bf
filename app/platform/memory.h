/* Arenas for the core. Each platform has its own memory.c. */
#pragma once

#include "app/library/kinlamp.h"
#include "data/base/arena.h"

/* To learn `size`, run the create functions on an Arena of all zeros and read its `used`.
 * If there is not enough memory this prints the error, leaves `arena` empty and returns false. */
bool memory_create_arena(Arena *arena, size_t size);

/* Leaves `arena` empty. It may be so already. */
void memory_destroy_arena(Arena *arena);

/* The same for the library. */
extern const kl_allocator memory_allocator;
