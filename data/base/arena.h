/* An arena (a bump allocator) over memory that the caller hands to the core. It is given out in
 * order and freed all at once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ARENA_ALIGNMENT = 64 };

/* Arena.used saturates here. No platform gives so much, and a caller can add to it without
 * wrapping. */
#define ARENA_SIZE_LIMIT (SIZE_MAX / 2)

typedef struct Arena {
    uint8_t *memory; /* all zero, and aligned to ARENA_ALIGNMENT */
    size_t size;
    size_t used; /* counts on past `size`, so an empty arena measures what a real one needs */
} Arena;

/* Returns zeroed, aligned memory. Once one request has not fitted, all return NULL. `count` is
 * wide so that a sum over a level's tables is not cut short on a 32-bit machine. */
void *arena_take(Arena *arena, uint64_t count, size_t item_size);

#define ARENA_TAKE(arena, Type, count) ((Type *)arena_take(arena, count, sizeof(Type)))

static inline bool arena_overflowed(const Arena *arena)
{
    return arena->used > arena->size;
}
