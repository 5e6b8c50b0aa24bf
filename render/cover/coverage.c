#include "render/cover/coverage.h"

#include "render/cover/span_buffer.h"

enum {
    SPARE_TILES = 1024, /* for a small frame, which has more patches than tiles */
    USUAL_SPANS = 6144,
};

void cover_init(CoverageBuffer *cover, Arena *arena, int32_t width, int32_t height)
{
    *cover = (CoverageBuffer){.screen = {0, 0, width, height},
                              .columns = (width + TILE_WIDTH - 1) / TILE_WIDTH,
                              .bands = (height + BAND_HEIGHT - 1) / BAND_HEIGHT};
    if (height <= SMALL_FRAME_HEIGHT) {
        gaps_init(cover, arena);
        return;
    }
    for (int side = 0; side < 2; side++) /* an edge is traced a band's height at a time */
        cover->sides[side] = ARENA_TAKE(arena, int32_t, (size_t)(cover->bands + 1) * BAND_HEIGHT);
    cover->sets_a_band = (cover->columns + TILE_SET_SIZE - 1) / TILE_SET_SIZE;
    cover->tiles = ARENA_TAKE(arena, Tile, (size_t)cover->bands * cover->columns);
    cover->open = ARENA_TAKE(arena, TileSet, (size_t)cover->bands * cover->sets_a_band);
}

static TileSet *set_of(const CoverageBuffer *cover, int32_t band, uint32_t column)
{
    return &cover->open[band * cover->sets_a_band + column / TILE_SET_SIZE];
}

static bool is_open(const CoverageBuffer *cover, int32_t band, uint32_t column)
{
    return *set_of(cover, band, column) >> column % TILE_SET_SIZE & 1;
}

void cover_open_all(CoverageBuffer *cover)
{
    if (cover->gaps) {
        gaps_reset(cover, true);
        return;
    }
    uint32_t last_column = ~0U >> (cover->columns * TILE_WIDTH - cover->screen.right);
    __builtin_memset(cover->tiles, 0xFF, (size_t)cover->bands * cover->columns * sizeof(Tile));
    for (int32_t band = 0; band < cover->bands; band++) {
        for (int32_t set = 0; set < cover->sets_a_band; set++) {
            int32_t beyond = int_max(0, (set + 1) * TILE_SET_SIZE - cover->columns);
            cover->open[band * cover->sets_a_band + set] = ~(TileSet)0 >> beyond;
        }
        for (int row = 0; row < BAND_HEIGHT; row++)
            cover->tiles[(band + 1) * cover->columns - 1].rows[row] = last_column;
    }
    int32_t last_band = cover->bands - 1;
    for (int32_t column = 0; column < cover->columns; column++)
        for (int32_t row = cover->screen.bottom - last_band * BAND_HEIGHT; row < BAND_HEIGHT; row++)
            cover->tiles[last_band * cover->columns + column].rows[row] = 0;
    cover->open_count = cover->bands * cover->columns;
}

void cover_close_all(CoverageBuffer *cover)
{
    if (cover->open_count == 0)
        return;
    if (cover->gaps) {
        gaps_reset(cover, false);
        return;
    }
    __builtin_memset(cover->tiles, 0, (size_t)cover->bands * cover->columns * sizeof(Tile));
    __builtin_memset(cover->open, 0, (size_t)cover->bands * cover->sets_a_band * sizeof(TileSet));
    cover->open_count = 0;
}

static void open_tile(CoverageBuffer *cover, int32_t band, uint32_t column,
                      const Tile *restrict pixels)
{
    Tile *restrict tile = &cover->tiles[band * cover->columns + column];
    for (int row = 0; row < BAND_HEIGHT; row++)
        tile->rows[row] |= pixels->rows[row];
    cover->open_count += !is_open(cover, band, column);
    *set_of(cover, band, column) |= (TileSet)1 << column % TILE_SET_SIZE;
}

void cover_open_as(CoverageBuffer *cover, const CoverageBuffer *other)
{
    if (cover->gaps) {
        gaps_open_as(cover, other);
        return;
    }
    for (int32_t band = 0; other->open_count && band < other->bands; band++)
        for (int32_t column = 0; column < other->columns; column++)
            if (is_open(other, band, column))
                open_tile(cover, band, column, &other->tiles[band * other->columns + column]);
}

void cover_open_patches(CoverageBuffer *cover, PatchList *patches, Rect rect, int32_t first_patch,
                        bool kept)
{
    for (int32_t band = rect.top >> BAND_HEIGHT_BITS; band * BAND_HEIGHT < rect.bottom; band++) {
        if (patches->first[band] < first_patch)
            continue;
        const ScreenPatch *patch = &patches->patches[patches->first[band]];
        if (cover->gaps)
            gaps_open_spans(cover, patches, patch, band);
        else
            for (int32_t i = patch->first_tile; i < patch->first_tile + patch->tile_count; i++)
                open_tile(cover, band, patches->columns[i], &patches->tiles[i]);
        if (kept)
            continue;
        patches->first[band] = patch->next;
        patches->tile_count -= cover->gaps ? 0 : patch->tile_count;
        patches->span_count -= patch->end_span - patch->first_span;
        patches->count--;
    }
}

uint32_t cover_count_open(const CoverageBuffer *cover)
{
    if (cover->gaps)
        return gaps_count_open(cover);
    uint32_t count = 0;
    for (int32_t i = 0; cover->open_count && i < cover->bands * cover->columns; i++)
        for (int row = 0;
             row < BAND_HEIGHT && is_open(cover, i / cover->columns, i % cover->columns); row++)
            count += (uint32_t)__builtin_popcount(cover->tiles[i].rows[row]);
    return count;
}

Rect cover_trim(const CoverageBuffer *cover, Rect rect)
{
    if (rect_is_empty(rect) || cover->gaps)
        return rect;
    int32_t first = rect.left >> TILE_WIDTH_BITS;
    int32_t last = (rect.right - 1) >> TILE_WIDTH_BITS;
    Rect open = {INT16_MAX, INT16_MAX, 0, 0}; /* in tiles */
    for (uint32_t set = (uint32_t)first / TILE_SET_SIZE; set <= (uint32_t)last / TILE_SET_SIZE;
         set++) {
        int32_t top = rect.top >> BAND_HEIGHT_BITS;
        int32_t bottom = (rect.bottom - 1) >> BAND_HEIGHT_BITS;
        while (top <= bottom && !cover_open_set(cover, top, set, first, last))
            top++;
        if (top > bottom)
            continue;
        while (!cover_open_set(cover, bottom, set, first, last))
            bottom--;
        TileSet columns = 0;
        for (int32_t band = top; band <= bottom; band++)
            columns |= cover_open_set(cover, band, set, first, last);
        int32_t base = (int32_t)set * TILE_SET_SIZE;
        open = rect_union(open, (Rect){base + __builtin_ctzl(columns), top,
                                       base + TILE_SET_SIZE - __builtin_clzl(columns), bottom + 1});
    }
    return rect_intersection(rect, (Rect){open.left * TILE_WIDTH, open.top * BAND_HEIGHT,
                                          open.right * TILE_WIDTH, open.bottom * BAND_HEIGHT});
}

void patches_init(PatchList *patches, Arena *arena, const CoverageBuffer *cover, bool needed)
{
    *patches =
        (PatchList){.capacity = needed ? 3 * cover->bands * cover->columns + SPARE_TILES : 0};
    patches->patches = ARENA_TAKE(arena, ScreenPatch, patches->capacity);
    patches->first = ARENA_TAKE(arena, int32_t, cover->bands);
    if (cover->gap_pitch) { /* `gaps` is NULL while an empty arena measures */
        patches->span_capacity =
            needed ? int_max(USUAL_SPANS, 2 * BAND_HEIGHT * cover->gap_pitch) : 0;
        patches->spans = ARENA_TAKE(arena, PixelSpan, patches->span_capacity);
    } else {
        patches->tiles = ARENA_TAKE(arena, Tile, patches->capacity);
        patches->columns = ARENA_TAKE(arena, uint16_t, patches->capacity);
    }
}

void patches_clear(PatchList *patches, const CoverageBuffer *cover)
{
    patches->count = patches->tile_count = patches->span_count = 0;
    for (int32_t band = 0; band < cover->bands; band++)
        patches->first[band] = NO_PATCH;
}

Tile patch_tile(const PatchList *patches, const ScreenPatch *patch, int32_t tile)
{
    if (!patches->span_count)
        return patches->tiles[patch->first_tile + tile];
    const int32_t x = patch_column(patches, patch, tile) * TILE_WIDTH;
    Tile pixels = {0};
    for (const PixelSpan *span = &patches->spans[patch->first_span];
         span != &patches->spans[patch->end_span]; span++)
        pixels.rows[span->row] |= bits_between(span->left - x, span->right - x);
    return pixels;
}
