/* kl_system_allocator() on DOS: malloc(), with a count of how much physical memory is left. */
#include "app/dos/os/allocator.h"

#include <dpmi.h>
#include <go32.h>
#include <stdlib.h>
#include <string.h>

#include "app/library/kinlamp.h"
#include "data/base/arena.h"

enum { KILOBYTE = 1024, PAGE = 4 * KILOBYTE, SEARCH_STEP = 64 * KILOBYTE };

/* Bytes kept back for malloc()'s headers and rounding, and for the pages of the stack and of
 * buffers, which a host that swaps counts as free until they are first touched. */
enum { RESERVE = 200 * KILOBYTE };

static size_t held, last_refused; /* as in AllocatorUse */

/* The DPMI host is asked only once, before the first block, since DJGPP's free() gives nothing back
 * to it. */
static const __dpmi_free_mem_info *memory_at_start(void)
{
    static __dpmi_free_mem_info info;
    if (!info.largest_available_free_block_in_bytes)
        __dpmi_get_free_memory_information(&info);
    return &info;
}

/* The largest free block includes the swap file, and the most that could be locked does not. A host
 * that does not know the second figure gives all ones. */
static bool host_can_swap(void)
{
    const __dpmi_free_mem_info *info = memory_at_start();
    return info->maximum_locked_page_allocation_in_pages <
           info->largest_available_free_block_in_bytes / PAGE;
}

/* The bytes that all blocks share. */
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

static uint8_t *reserve(size_t size)
{
    memory_at_start();
    return size < SIZE_MAX / 2 ? malloc(size + ARENA_ALIGNMENT) : NULL;
}

/* The trial touches no page, so it causes no swapping. */
bool allocator_can_grant(size_t size)
{
    uint8_t *volatile block = reserve(size); /* or gcc would drop the call */
    bool is_granted = block;
    free(block);
    return is_granted;
}

/* The size is found by trial, since after a change of level the heap may be fragmented. */
size_t allocator_available(size_t wanted)
{
    size_t size = wanted < physical_memory_left() ? wanted : physical_memory_left();
    while (size && !allocator_can_grant(size))
        size = size > SEARCH_STEP ? size - SEARCH_STEP : 0;
    return size;
}

AllocatorUse allocator_use(void)
{
    return (AllocatorUse){physical_memory(), held, last_refused,
                          host_can_swap() && held > physical_memory()};
}

/* The byte before the aligned memory says how far into malloc()'s block it starts. */
static void *allocate(void *context, size_t size)
{
    (void)context;
    uint8_t *block = reserve(size);
    if (!block) {
        last_refused = size;
        return NULL;
    }
    uint8_t lead = ARENA_ALIGNMENT - (uintptr_t)block % ARENA_ALIGNMENT;
    block[lead - 1] = lead;
    held += size;
    return memset(block + lead, 0, size);
}

/* Lets the host reuse the physical pages, which it would otherwise first write to disk. The last
 * page is left out, since CWSDPMI also discards the page that follows the range. */
static void discard_pages(const void *memory, size_t size)
{
    unsigned long base;
    if (size > 2 * PAGE && __dpmi_get_segment_base_address(_go32_my_ds(), &base) == 0)
        __dpmi_discard_page_contents(
            &(__dpmi_meminfo){.address = base + (uintptr_t)memory, .size = size - PAGE});
}

static void release(void *context, void *memory, size_t size)
{
    (void)context;
    if (!memory)
        return;
    uint8_t *bytes = memory;
    held -= size;
    discard_pages(bytes, size);
    free(bytes - bytes[-1]);
}

const kl_allocator *kl_system_allocator(void)
{
    static const kl_allocator ALLOCATOR = {allocate, release, NULL};
    return &ALLOCATOR;
}

/* allocate() has touched every page already, in clearing it. */
void kl_renderer_prefault(kl_renderer *renderer, bool waits)
{
    (void)renderer;
    (void)waits;
}
