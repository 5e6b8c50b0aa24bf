/* Arenas for the programs' own use, from kl_system_allocator(). */
#pragma once

#include "data/base/arena.h"

/* To learn `size`, run the create functions on an Arena of all zeros and read its `used`.
 * If there is not enough memory this prints the error, leaves `arena` empty and returns false. */
bool memory_create_arena(Arena *arena, size_t size);

/* Frees the arena's memory, if it has any, and leaves `arena` empty. */
void memory_destroy_arena(Arena *arena);

/* Prints the error for `size` bytes that could not be had, here or by the library. Each platform
 * has its own. */
void memory_report_lack(size_t size);
