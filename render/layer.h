/* Patches, with the sights that shade them. A frame has one layer of what is opaque, whose patches
 * never overlap, and one of veils: the panes, liquids and fences, which are blended over it from
 * back to front. */
#pragma once

#include "render/cover.h"
#include "render/sight.h"

typedef struct Layer {
    bool is_veils;
    Patches patches;
    Sight *sights;
    int32_t sight_count, sight_capacity;
} Layer;

/* A layer that is not `needed` never has room. */
static inline void layer_init(Layer *layer, Arena *arena, const Cover *cover, bool is_veils,
                              bool needed)
{
    *layer = (Layer){.is_veils = is_veils};
    patches_init(&layer->patches, arena, cover, needed);
    layer->sight_capacity = layer->patches.capacity / (is_veils ? 6 : 2);
    layer->sights = ARENA_TAKE(arena, Sight, layer->sight_capacity);
}

static inline void layer_clear(Layer *layer, const Cover *cover)
{
    patches_clear(&layer->patches, cover);
    layer->sight_count = 0;
}

/* Whether any shape within `rect` would still fit. */
static inline bool layer_has_room(const Layer *layer, const Cover *cover, Rect rect)
{
    return patches_have_room(&layer->patches, cover, rect) &&
           layer->sight_count < layer->sight_capacity;
}
