#include "tests/support/library.h"

#include <check.h>
#include <stdlib.h>

static void *allocate(void *context, size_t size)
{
    (void)context;
    return calloc(1, size);
}

static void release(void *context, void *memory, size_t size)
{
    (void)context;
    (void)size;
    free(memory);
}

const kl_allocator heap_allocator = {allocate, release, NULL};

Viewer *viewing_open(Viewing *viewing, const Level *level)
{
    viewing->level = (kl_level){*level, .allocation = {.allocator = heap_allocator}};
    viewing->world = kl_world_create(&viewing->level, &VIEWER_WORLD_DEF, NULL);
    ck_assert_ptr_nonnull(viewing->world);
    Arena arena = {0};
    Allocation allocation;
    ck_assert_ptr_null(viewer_create(&arena, &viewing->level, viewing->world));
    ck_assert(allocation_make(&allocation, &heap_allocator, &arena, NULL));
    viewing->memory = allocation.memory;
    viewing->viewer = viewer_create(&arena, &viewing->level, viewing->world);
    return viewing->viewer;
}

void viewing_close(Viewing *viewing)
{
    free(viewing->memory);
    kl_world_destroy(viewing->world);
    *viewing = (Viewing){0};
}

View viewing_view(Viewing *viewing, Fixed16 blend)
{
    const kl_view view = viewer_view(viewing->viewer, blend);
    view_resolve(&viewing->resolved, viewing->world, &view);
    return viewing->resolved.view;
}

Lightmaps *viewing_lightmaps(Viewing *viewing)
{
    viewing_view(viewing, FIXED16_ONE);
    return viewing->world->lightmaps;
}
