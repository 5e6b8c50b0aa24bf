#include "app/memory.h"

#include <sys/mman.h>

#include "app/message.h"

enum { MEGABYTE = 1 << 20, HUGE_PAGE = 2 * MEGABYTE };

static size_t in_whole_pages(size_t size)
{
    return size + (HUGE_PAGE - size % HUGE_PAGE);
}

/* Maps a page too many and trims both ends, since only aligned memory can have huge pages. */
static uint8_t *map_aligned(size_t size)
{
    uint8_t *mapped =
        mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        return NULL;
    size_t lead = -(uintptr_t)mapped % HUGE_PAGE;
    if (lead)
        munmap(mapped, lead);
    munmap(mapped + lead + size, HUGE_PAGE - lead);
    madvise(mapped + lead, size, MADV_HUGEPAGE);
    return mapped + lead;
}

bool memory_create_arena(Arena *arena, size_t size)
{
    *arena = (Arena){.memory = size < SIZE_MAX / 2 ? map_aligned(in_whole_pages(size)) : NULL};
    if (!arena->memory) {
        message_error("cannot get %zu MB of memory; try a smaller --size or level",
                      size / MEGABYTE + 1);
        return false;
    }
    arena->size = size;
    return true;
}

void memory_destroy_arena(Arena *arena)
{
    if (arena->memory)
        munmap(arena->memory, in_whole_pages(arena->size));
    *arena = (Arena){0};
}
