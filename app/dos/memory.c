#include "app/dos/memory.h"

#include <dpmi.h>
#include <stdlib.h>
#include <string.h>

#include "app/message.h"

/* What malloc() and the host may add to a block, in headers and rounding. */
enum { KILOBYTE = 1024, OVERHEAD = 72 * KILOBYTE };

static size_t held; /* by all arenas */

size_t memory_available(void)
{
    size_t remaining = _go32_dpmi_remaining_physical_memory();
    return remaining > OVERHEAD ? remaining - OVERHEAD : 0;
}

/* The byte before an arena says how far into its block it starts. */
bool memory_create_arena(Arena *arena, size_t size)
{
    *arena = (Arena){0};
    uint8_t *block = size < SIZE_MAX / 2 ? malloc(size + ARENA_ALIGNMENT) : NULL;
    if (!block) {
        message_error("not enough memory: it needs at least %zu KB, and %zu KB are free; "
                      "bake the level with --small, or try a smaller --size",
                      held / KILOBYTE + size / KILOBYTE + 1,
                      (held + memory_available()) / KILOBYTE);
        return false;
    }
    uint8_t lead = ARENA_ALIGNMENT - (uintptr_t)block % ARENA_ALIGNMENT;
    block[lead - 1] = lead;
    *arena = (Arena){memset(block + lead, 0, size), size, 0};
    held += size;
    return true;
}

void memory_destroy_arena(Arena *arena)
{
    if (arena->memory) {
        held -= arena->size;
        free(arena->memory - arena->memory[-1]);
    }
    *arena = (Arena){0};
}
