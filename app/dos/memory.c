#include "app/dos/memory.h"

#include <dpmi.h>
#include <go32.h>
#include <stdlib.h>
#include <string.h>

#include "app/platform/message.h"

enum { KILOBYTE = 1024, PAGE = 4 * KILOBYTE, SEARCH_STEP = 64 * KILOBYTE };

/* Kept back for malloc()'s headers and rounding, and for the pages of the stack and of buffers,
 * which a host that swaps counts as free until they are first touched. */
enum { RESERVE = 200 * KILOBYTE };

#define ADVICE "bake the level with --small, or try a smaller --size"

static size_t held;          /* by all arenas */
static size_t most_swapping; /* the most that was held when memory_check_swapping() was true */

/* The host is asked only once, before the first arena, since DJGPP's free() gives nothing back. */
static const __dpmi_free_mem_info *memory_at_start(void)
{
    static __dpmi_free_mem_info info;
    if (!info.largest_available_free_block_in_bytes)
        __dpmi_get_free_memory_information(&info);
    return &info;
}

/* The largest block includes the swap file, and what could be locked does not. A host that does not
 * know the second gives all ones. */
static bool host_can_swap(void)
{
    const __dpmi_free_mem_info *info = memory_at_start();
    return info->maximum_locked_page_allocation_in_pages <
           info->largest_available_free_block_in_bytes / PAGE;
}

/* What all arenas share. */
static size_t physical_memory(void)
{
    const __dpmi_free_mem_info *info = memory_at_start();
    size_t size = host_can_swap() ? info->maximum_locked_page_allocation_in_pages * PAGE
                                  : info->largest_available_free_block_in_bytes;
    return size > RESERVE ? size - RESERVE : 0;
}

static size_t physical_memory_left(void)
{
    return physical_memory() > held ? physical_memory() - held : 0;
}

static uint8_t *allocate(size_t size)
{
    memory_at_start();
    return size < SIZE_MAX / 2 ? malloc(size + ARENA_ALIGNMENT) : NULL;
}

/* It touches no page, so it causes no swapping. */
static bool can_allocate(size_t size)
{
    uint8_t *volatile block = allocate(size); /* or gcc would drop the call */
    bool is_granted = block;
    free(block);
    return is_granted;
}

/* After a change of level, what is left may be in pieces. */
size_t memory_available(size_t wanted)
{
    size_t size = wanted < physical_memory_left() ? wanted : physical_memory_left();
    while (size && !can_allocate(size))
        size = size > SEARCH_STEP ? size - SEARCH_STEP : 0;
    return size;
}

static bool refuse(size_t size)
{
    message_error("not enough memory: it needs at least %zu KB, and %zu KB are free; " ADVICE,
                  held / KILOBYTE + size / KILOBYTE + 1,
                  (held + memory_available(size)) / KILOBYTE);
    return false;
}

bool memory_can_get(size_t size)
{
    return can_allocate(size) || refuse(size);
}

/* The byte before an arena says how far into its block it starts. */
bool memory_create_arena(Arena *arena, size_t size)
{
    *arena = (Arena){0};
    uint8_t *block = allocate(size);
    if (!block)
        return refuse(size);
    uint8_t lead = ARENA_ALIGNMENT - (uintptr_t)block % ARENA_ALIGNMENT;
    block[lead - 1] = lead;
    *arena = (Arena){memset(block + lead, 0, size), size, 0};
    held += size;
    return true;
}

/* Lets the host reuse the physical pages, which it would otherwise first write to disk. The last
 * page is left out, since CWSDPMI also discards the page that follows the range. */
static void discard_pages(const Arena *arena)
{
    unsigned long base;
    if (arena->size > 2 * PAGE && __dpmi_get_segment_base_address(_go32_my_ds(), &base) == 0)
        __dpmi_discard_page_contents(&(__dpmi_meminfo){.address = base + (uintptr_t)arena->memory,
                                                       .size = arena->size - PAGE});
}

void memory_destroy_arena(Arena *arena)
{
    if (arena->memory) {
        held -= arena->size;
        discard_pages(arena);
        free(arena->memory - arena->memory[-1]);
    }
    *arena = (Arena){0};
}

bool memory_check_swapping(void)
{
    bool is_swapping = host_can_swap() && held > physical_memory();
    if (is_swapping && held > most_swapping)
        most_swapping = held;
    return is_swapping;
}

void memory_report_swapping(void)
{
    if (most_swapping)
        message_note("warning: the level swaps to disk, which is slow: it needs %zu KB, and %zu KB "
                     "are free; " ADVICE,
                     most_swapping / KILOBYTE + 1, physical_memory() / KILOBYTE);
}
