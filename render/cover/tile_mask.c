/* The coverage buffer of a large frame: a bit mask, in tiles. A kernel covers a whole tile with a
 * few vector instructions, and a patch is the masks of the tiles that it touches. */
#include "render/cover/coverage.h"
#include "render/kernels/kernel.h"

static void init(CoverageBuffer *cover, Arena *arena)
{
    TileMask *mask = &cover->mask;
    *mask = (TileMask){.width = cover->screen.right,
                       .columns = cover->columns,
                       .sets_a_band = (cover->columns + TILE_SET_SIZE - 1) / TILE_SET_SIZE};
    for (int side = 0; side < 2; side++) /* tracing an edge may write a band's height past it */
        mask->sides[side] = ARENA_TAKE(arena, int32_t, (size_t)(cover->bands + 1) * BAND_HEIGHT);
    mask->tiles = ARENA_TAKE(arena, Tile, (size_t)cover->bands * mask->columns);
    mask->open = ARENA_TAKE(arena, TileSet, (size_t)cover->bands * mask->sets_a_band);
    cover->items_a_row = cover->bands * cover->columns; /* the count of open tiles is the bound */
}

static void init_patches(PatchList *patches, Arena *arena, const CoverageBuffer *cover)
{
    patches->tiles = ARENA_TAKE(arena, Tile, patches->capacity);
    patches->columns = ARENA_TAKE(arena, uint16_t, patches->capacity);
    patches->item_capacity = patches->capacity - 1; /* a kernel writes one tile past the last */
    patches->capacity += cover->bands;              /* so that the tiles always run out first */
}

static TileSet *set_of(const TileMask *mask, int32_t band, uint32_t column)
{
    return &mask->open[band * mask->sets_a_band + column / TILE_SET_SIZE];
}

static bool is_open(const TileMask *mask, int32_t band, uint32_t column)
{
    return *set_of(mask, band, column) >> column % TILE_SET_SIZE & 1;
}

/* Closes the tiles and pixels that are past the right or the bottom of the screen. */
static void close_off_screen(const CoverageBuffer *cover)
{
    const TileMask *mask = &cover->mask;
    const uint32_t last_column = ~0U >> (mask->columns * TILE_WIDTH - mask->width);
    for (int32_t band = 0; band < cover->bands; band++) {
        *set_of(mask, band, mask->columns - 1) >>=
            mask->sets_a_band * TILE_SET_SIZE - mask->columns;
        for (int row = 0; row < BAND_HEIGHT; row++)
            mask->tiles[(band + 1) * mask->columns - 1].rows[row] = last_column;
    }
    const int32_t last_band = cover->bands - 1;
    for (int32_t column = 0; column < mask->columns; column++)
        for (int32_t row = cover->screen.bottom - last_band * BAND_HEIGHT; row < BAND_HEIGHT; row++)
            mask->tiles[last_band * mask->columns + column].rows[row] = 0;
}

static void reset(CoverageBuffer *cover, bool open)
{
    const TileMask *mask = &cover->mask;
    const int bits = open ? 0xFF : 0;
    __builtin_memset(mask->tiles, bits, (size_t)cover->bands * mask->columns * sizeof(Tile));
    __builtin_memset(mask->open, bits, (size_t)cover->bands * mask->sets_a_band * sizeof(TileSet));
    cover->open_count = open ? cover->bands * mask->columns : 0;
    if (open)
        close_off_screen(cover);
}

static void open_tile(CoverageBuffer *cover, int32_t band, uint32_t column,
                      const Tile *restrict pixels)
{
    const TileMask *mask = &cover->mask;
    Tile *restrict tile = &mask->tiles[band * mask->columns + column];
    for (int row = 0; row < BAND_HEIGHT; row++)
        tile->rows[row] |= pixels->rows[row];
    cover->open_count += !is_open(mask, band, column);
    *set_of(mask, band, column) |= (TileSet)1 << column % TILE_SET_SIZE;
}

static void open_as(CoverageBuffer *cover, const CoverageBuffer *other)
{
    for (int32_t band = 0; other->open_count && band < other->bands; band++)
        for (int32_t column = 0; column < other->columns; column++)
            if (is_open(&other->mask, band, column))
                open_tile(cover, band, column, &other->mask.tiles[band * other->columns + column]);
}

static int32_t open_patch(CoverageBuffer *cover, const PatchList *patches, const ScreenPatch *patch,
                          int32_t band)
{
    for (int32_t i = patch->first_tile; i < patch->first_tile + patch->tile_count; i++)
        open_tile(cover, band, patches->columns[i], &patches->tiles[i]);
    return patch->tile_count;
}

static uint32_t count_open(const CoverageBuffer *cover)
{
    const TileMask *mask = &cover->mask;
    uint32_t count = 0;
    for (int32_t i = 0; cover->open_count && i < cover->bands * mask->columns; i++)
        for (int row = 0; row < BAND_HEIGHT && is_open(mask, i / mask->columns, i % mask->columns);
             row++)
            count += (uint32_t)__builtin_popcount(mask->tiles[i].rows[row]);
    return count;
}

/* Trims to the tiles that have any pixel open. */
static Rect trim(const CoverageBuffer *cover, Rect rect)
{
    if (rect_is_empty(rect))
        return rect;
    const TileMask *mask = &cover->mask;
    int32_t first = rect.left >> TILE_WIDTH_BITS;
    int32_t last = (rect.right - 1) >> TILE_WIDTH_BITS;
    Rect open = {INT16_MAX, INT16_MAX, 0, 0}; /* in tiles */
    for (uint32_t set = (uint32_t)first / TILE_SET_SIZE; set <= (uint32_t)last / TILE_SET_SIZE;
         set++) {
        int32_t top = rect.top >> BAND_HEIGHT_BITS;
        int32_t bottom = (rect.bottom - 1) >> BAND_HEIGHT_BITS;
        while (top <= bottom && !tile_mask_open_set(mask, top, set, first, last))
            top++;
        if (top > bottom)
            continue;
        while (!tile_mask_open_set(mask, bottom, set, first, last))
            bottom--;
        TileSet columns = 0;
        for (int32_t band = top; band <= bottom; band++)
            columns |= tile_mask_open_set(mask, band, set, first, last);
        int32_t base = (int32_t)set * TILE_SET_SIZE;
        open = rect_union(open, (Rect){base + __builtin_ctzl(columns), top,
                                       base + TILE_SET_SIZE - __builtin_clzl(columns), bottom + 1});
    }
    return rect_intersection(rect, (Rect){open.left * TILE_WIDTH, open.top * BAND_HEIGHT,
                                          open.right * TILE_WIDTH, open.bottom * BAND_HEIGHT});
}

static bool any_open(const CoverageBuffer *cover, Rect rect)
{
    return cover->kernel->any_open(&cover->mask, rect);
}

static Rect take(CoverageBuffer *cover, PatchList *patches, const EdgeChain chains[2], Rect rect,
                 int32_t visible)
{
    return cover->kernel->cover(&cover->mask, patches, chains, rect, visible, &cover->open_count);
}

static Tile patch_tile(const PatchList *patches, const ScreenPatch *patch, int32_t tile)
{
    return patches->tiles[patch->first_tile + tile];
}

static bool patch_has_pixel(const PatchList *patches, const ScreenPatch *patch, int32_t x,
                            int32_t row)
{
    for (int32_t tile = patch->first_tile; tile < patch->first_tile + patch->tile_count; tile++)
        if (patches->columns[tile] == x >> TILE_WIDTH_BITS)
            return patches->tiles[tile].rows[row] >> x % TILE_WIDTH & 1;
    return false;
}

const CoverMethod cover_by_tiles = {
    .init = init,
    .init_patches = init_patches,
    .reset = reset,
    .open_as = open_as,
    .open_patch = open_patch,
    .count_open = count_open,
    .trim = trim,
    .any_open = any_open,
    .take = take,
    .patch_tile = patch_tile,
    .patch_has_pixel = patch_has_pixel,
};
