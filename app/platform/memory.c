#include "app/platform/memory.h"

#include "app/library/kinlamp.h"

bool memory_create_arena(Arena *arena, size_t size)
{
    const kl_allocator *system = kl_system_allocator();
    uint8_t *memory = system->allocate(system->context, size);
    *arena = (Arena){memory, memory ? size : 0, 0};
    if (!memory)
        memory_report_lack(size);
    return memory != NULL;
}

void memory_destroy_arena(Arena *arena)
{
    const kl_allocator *system = kl_system_allocator();
    system->release(system->context, arena->memory, arena->size);
    *arena = (Arena){0};
}
