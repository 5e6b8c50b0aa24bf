/* Patches, with the sights that shade them. A frame has one layer of what is opaque, whose patches
 * never overlap, and one of veils: the panes, liquids and fences, which are blended over it from
 * back to front. */
#pragma once

#include "render/cover/coverage.h"
#include "render/surface/perspective.h"

typedef struct PatchLayer {
    bool is_translucent;
    PatchList patches;
    VisibleSurface *visibles;
    int32_t visible_count, visible_capacity;
} PatchLayer;

/* A layer that is not `needed` never has room. */
static inline void layer_init(PatchLayer *layer, Arena *arena, const CoverageBuffer *cover,
                              bool is_translucent, bool needed)
{
    *layer = (PatchLayer){.is_translucent = is_translucent};
    patches_init(&layer->patches, arena, cover, needed);
    layer->visible_capacity = layer->patches.capacity / (is_translucent ? 6 : 2);
    layer->visibles = ARENA_TAKE(arena, VisibleSurface, layer->visible_capacity);
}

static inline void layer_clear(PatchLayer *layer, const CoverageBuffer *cover)
{
    patches_clear(&layer->patches, cover);
    layer->visible_count = 0;
}

/* Whether any shape within `rect` would still fit. */
static inline bool layer_has_room(const PatchLayer *layer, const CoverageBuffer *cover, Rect rect)
{
    return patches_have_room(&layer->patches, cover, rect) &&
           layer->visible_count < layer->visible_capacity;
}
