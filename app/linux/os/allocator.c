/* kl_system_allocator() on Linux: anonymous mappings, with transparent huge pages. */
#include "app/linux/os/allocator.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "app/library/handles.h"
#include "app/linux/os/threads.h"

enum { HUGE_PAGE = 2 << 20 };

/* A smaller block gains less from huge pages than it costs to clear them. */
enum { HUGE_BLOCK = 4 * HUGE_PAGE };

static size_t in_whole_pages(size_t size)
{
    return size + (HUGE_PAGE - size % HUGE_PAGE);
}

/* Maps one huge page too many and trims both ends, since only aligned memory can have huge pages.
 */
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
    return mapped + lead;
}

static void *allocate(void *context, size_t size)
{
    (void)context;
    void *memory = size < SIZE_MAX / 2 ? map_aligned(in_whole_pages(size)) : NULL;
    if (memory && size >= HUGE_BLOCK)
        madvise(memory, in_whole_pages(size), MADV_HUGEPAGE);
    return memory;
}

static void release(void *context, void *memory, size_t size)
{
    (void)context;
    if (memory)
        munmap(memory, in_whole_pages(size));
}

const kl_allocator *kl_system_allocator(void)
{
    static const kl_allocator ALLOCATOR = {allocate, release, NULL};
    return &ALLOCATOR;
}

/* Works one huge page at a time, since any other mmap() has to wait for each call. Before
 * Linux 5.14, or once the block has been released, the call fails, and that does no harm. */
void allocator_prefault(void *memory, size_t size)
{
    const size_t lead = (uintptr_t)memory % (size_t)getpagesize();
    uint8_t *start = (uint8_t *)memory - lead;
    for (size_t done = 0; done < lead + size; done += HUGE_PAGE) {
        const size_t left = lead + size - done;
        if (madvise(start + done, left < HUGE_PAGE ? left : HUGE_PAGE, MADV_POPULATE_WRITE) != 0)
            return;
    }
}

static void *prefault_and_free(void *copy)
{
    const Allocation *allocation = copy;
    allocator_prefault(allocation->memory, allocation->size);
    free(copy);
    return NULL;
}

/* The thread has a copy of the Allocation, since the renderer may be destroyed meanwhile. */
static void prefault_in_background(const Allocation *allocation)
{
    Allocation *copy = malloc(sizeof *copy);
    if (!copy)
        return;
    *copy = *allocation;
    pthread_t thread;
    if (thread_start(&thread, prefault_and_free, copy) == 0)
        pthread_detach(thread);
    else
        free(copy);
}

void kl_renderer_prefault(kl_renderer *renderer, bool waits)
{
    if (renderer && waits)
        allocator_prefault(renderer->allocation.memory, renderer->allocation.size);
    else if (renderer)
        prefault_in_background(&renderer->allocation);
}
