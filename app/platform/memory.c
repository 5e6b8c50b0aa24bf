#include "app/platform/memory.h"

static void *allocate(void *context, size_t size)
{
    (void)context;
    Arena arena;
    return memory_create_arena(&arena, size) ? arena.memory : NULL;
}

static void release(void *context, void *memory, size_t size)
{
    (void)context;
    memory_destroy_arena(&(Arena){memory, size, 0});
}

const kl_allocator memory_allocator = {allocate, release, NULL};
