#include "render/cover/coverage.h"

void cover_init(CoverageBuffer *cover, Arena *arena, const CoverMethod *method,
                const Kernel *kernel, int32_t width, int32_t height)
{
    *cover = (CoverageBuffer){.method = method,
                              .kernel = kernel,
                              .screen = {0, 0, width, height},
                              .columns = (width + TILE_WIDTH - 1) / TILE_WIDTH,
                              .bands = (height + BAND_HEIGHT - 1) / BAND_HEIGHT};
    method->init(cover, arena);
}

void cover_open_all(CoverageBuffer *cover)
{
    cover->method->reset(cover, true);
}

void cover_close_all(CoverageBuffer *cover)
{
    if (cover->open_count > 0)
        cover->method->reset(cover, false);
}

void cover_open_patches(CoverageBuffer *cover, PatchList *patches, Rect rect, int32_t first_patch,
                        bool kept)
{
    for (int32_t band = rect.top >> BAND_HEIGHT_BITS; band * BAND_HEIGHT < rect.bottom; band++) {
        if (patches->first[band] < first_patch)
            continue;
        const ScreenPatch *patch = &patches->patches[patches->first[band]];
        const int32_t items = cover->method->open_patch(cover, patches, patch, band);
        if (kept)
            continue;
        patches->first[band] = patch->next;
        patches->item_count -= items;
        patches->count--;
    }
}

void patches_init(PatchList *patches, Arena *arena, const CoverageBuffer *cover, int32_t capacity)
{
    *patches = (PatchList){.capacity = capacity};
    if (capacity > 0)
        cover->method->init_patches(patches, arena, cover);
    patches->patches = ARENA_TAKE(arena, ScreenPatch, patches->capacity);
    patches->first = ARENA_TAKE(arena, int32_t, cover->bands);
}

void patches_clear(PatchList *patches, const CoverageBuffer *cover)
{
    patches->count = patches->item_count = 0;
    for (int32_t band = 0; band < cover->bands; band++)
        patches->first[band] = NO_PATCH;
}
