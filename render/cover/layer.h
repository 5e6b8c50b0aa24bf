/* A layer: patches, and the visible surfaces that they show. A frame has an opaque layer, whose
 * patches never overlap, and a translucent one of panes, liquids and fences, which are blended over
 * it from back to front. */
#pragma once

#include "render/cover/coverage.h"
#include "render/kernels/jobs/visible_surface.h"

typedef struct PatchLayer {
    bool is_translucent;
    const CoverMethod *method; /* how the patches store their pixels */
    PatchList patches;
    VisibleSurface *visibles;
    int32_t visible_count, visible_capacity;
} PatchLayer;

/* A layer that is not `needed` never has room. */
static inline void layer_init(PatchLayer *layer, Arena *arena, const CoverageBuffer *cover,
                              bool is_translucent, bool needed)
{
    enum {
        PATCHES_A_TILE = 3,
        SPARE_PATCHES = 1024, /* a frame of few tiles shows no fewer polygons */
    };
    const int32_t capacity =
        needed ? PATCHES_A_TILE * cover->bands * cover->columns + SPARE_PATCHES : 0;
    *layer = (PatchLayer){.is_translucent = is_translucent,
                          .method = cover->method,
                          .visible_capacity = capacity / (is_translucent ? 6 : 2)};
    patches_init(&layer->patches, arena, cover, capacity);
    layer->visibles = ARENA_TAKE(arena, VisibleSurface, layer->visible_capacity);
}

static inline void layer_clear(PatchLayer *layer, const CoverageBuffer *cover)
{
    patches_clear(&layer->patches, cover);
    layer->visible_count = 0;
}

/* Whether any polygon within `rect` would still fit. */
static inline bool layer_has_room(const PatchLayer *layer, const CoverageBuffer *cover, Rect rect)
{
    return patches_have_room(&layer->patches, cover, rect) &&
           layer->visible_count < layer->visible_capacity;
}
