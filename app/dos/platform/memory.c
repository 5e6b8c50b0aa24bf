#include "app/dos/platform/memory.h"

#include "app/platform/message.h"

enum { KILOBYTE = 1024 };

#define ADVICE "bake the level with --small, or try a smaller --size"

static size_t
    most_swapping; /* the most bytes that were held when memory_check_swapping() was true */

void memory_report_lack(size_t size)
{
    const size_t held = allocator_use().held;
    message_error("not enough memory: it needs at least %zu KB, and %zu KB are free; " ADVICE,
                  held / KILOBYTE + size / KILOBYTE + 1,
                  (held + allocator_available(size)) / KILOBYTE);
}

bool memory_can_get(size_t size)
{
    const bool can_get = allocator_can_grant(size);
    if (!can_get)
        memory_report_lack(size);
    return can_get;
}

bool memory_check_swapping(void)
{
    const AllocatorUse use = allocator_use();
    if (use.is_swapping && use.held > most_swapping)
        most_swapping = use.held;
    return use.is_swapping;
}

void memory_report_swapping(void)
{
    if (most_swapping)
        message_note("warning: the level swaps to disk, which is slow: it needs %zu KB, and %zu KB "
                     "are free; " ADVICE,
                     most_swapping / KILOBYTE + 1, allocator_use().physical / KILOBYTE);
}
