#include "data/base/arena.h"

void *arena_take(Arena *arena, uint64_t count, size_t item_size)
{
    size_t start = arena->used;
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) ||
        __builtin_add_overflow(size, -size % ARENA_ALIGNMENT, &size) ||
        __builtin_add_overflow(start, size, &arena->used) || arena->used > ARENA_SIZE_LIMIT)
        arena->used = ARENA_SIZE_LIMIT;
    return arena_overflowed(arena) || !arena->memory ? NULL : arena->memory + start;
}
