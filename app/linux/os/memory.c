#include "app/linux/os/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "app/linux/os/threads.h"
#include "app/platform/message.h"

enum { MEGABYTE = 1 << 20, HUGE_PAGE = 2 * MEGABYTE };

/* A smaller arena gains less from huge pages than it costs to clear them. */
enum { HUGE_ARENA = 4 * HUGE_PAGE };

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
    if (size >= HUGE_ARENA)
        madvise(arena->memory, in_whole_pages(size), MADV_HUGEPAGE);
    arena->size = size;
    return true;
}

void memory_destroy_arena(Arena *arena)
{
    if (arena->memory)
        munmap(arena->memory, in_whole_pages(arena->size));
    *arena = (Arena){0};
}

bool memory_renew_arena(Arena *arena, size_t size)
{
    if (size > arena->size || size < arena->size / 2) {
        memory_destroy_arena(arena);
        return memory_create_arena(arena, size + size / 16); /* the next may be a little larger */
    }
    memset(arena->memory, 0, arena->used);
    arena->used = 0;
    return true;
}

/* A page at a time, since any other mapping has to wait for each call. Before Linux 5.14, or once
 * the arena has gone, the call fails, and that does no harm. */
void memory_touch_arena(const Arena *arena)
{
    for (size_t done = 0; done < arena->size; done += HUGE_PAGE)
        if (madvise(arena->memory + done, HUGE_PAGE, MADV_POPULATE_WRITE) != 0)
            return;
}

static void *touch_and_free(void *copy)
{
    memory_touch_arena(copy);
    free(copy);
    return NULL;
}

void memory_touch_arena_aside(const Arena *arena)
{
    Arena *copy = malloc(sizeof *copy);
    pthread_t thread;
    if (copy && thread_start(&thread, touch_and_free, memcpy(copy, arena, sizeof *copy)) == 0)
        pthread_detach(thread);
    else
        free(copy);
}
