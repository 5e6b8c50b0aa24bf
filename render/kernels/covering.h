/* Covering a polygon in the tile mask, for any kernel. The file that includes this defines the
 * steps that are only declared here. */
#pragma once

#include "render/kernels/kernel.h"

/* The part of a polygon that is in one band. */
typedef struct BandSlice {
    const int32_t *left, *right; /* where it starts and ends, by row of the band */
    int32_t first_row, end_row;
} BandSlice;

/* Columns of pixels. A slice lies within the outer two, and each of its rows has every pixel
 * between the inner two. */
typedef struct SliceBounds {
    int32_t outer_left, inner_left, inner_right, outer_right;
} SliceBounds;

/* Writes the whole part of the edge's x for each of its rows, and perhaps for up to 15 more. */
KERNEL_STEP void trace_edge(int32_t *by_row, const ScanEdge *edge);

/* Finds a slice's tight outer bounds. A kernel that has no use for the inner ones leaves them
 * out. */
KERNEL_STEP SliceBounds measure_slice(BandSlice slice);

/* Moves the slice's pixels from `open`, the tile at `x`, to `taken`. Returns false if none were. */
KERNEL_STEP bool take_pixels(Tile *open, Tile *taken, BandSlice slice, SliceBounds bounds,
                             int32_t x);

/* Whether any pixel of the mask `columns` is set in rows `first_row` to `end_row` - 1. */
KERNEL_STEP bool tile_has(const Tile *tile, uint32_t columns, int32_t first_row, int32_t end_row);

KERNEL_STEP bool tile_is_empty(const Tile *tile);

static bool any_open(const TileMask *mask, Rect rect)
{
    const int32_t first = rect.left >> TILE_WIDTH_BITS;
    const int32_t last = (rect.right - 1) >> TILE_WIDTH_BITS;
    for (uint32_t set = (uint32_t)first / TILE_SET_SIZE; set <= (uint32_t)last / TILE_SET_SIZE;
         set++) {
        for (int32_t band = rect.top >> BAND_HEIGHT_BITS; band * BAND_HEIGHT < rect.bottom;
             band++) {
            for (TileSet open = tile_mask_open_set(mask, band, set, first, last); open;
                 open &= open - 1) {
                int32_t column = (int32_t)set * TILE_SET_SIZE + __builtin_ctzl(open);
                int32_t x = column * TILE_WIDTH;
                int32_t y = band * BAND_HEIGHT;
                if (tile_has(&mask->tiles[band * mask->columns + column],
                             bits_between(rect.left - x, rect.right - x), int_max(rect.top - y, 0),
                             int_min(rect.bottom - y, BAND_HEIGHT)))
                    return true;
            }
        }
    }
    return false;
}

/* Returns how many tiles gave pixels. Those are written to `patches`, but not yet counted there. */
KERNEL_STEP int32_t cover_slice(TileMask *mask, PatchList *patches, int32_t band, BandSlice slice,
                                int32_t *open_count)
{
    const SliceBounds bounds = measure_slice(slice);
    const int32_t first = int_max(bounds.outer_left, 0) >> TILE_WIDTH_BITS;
    const int32_t last = (int_min(bounds.outer_right, mask->width) - 1) >> TILE_WIDTH_BITS;
    Tile *const tiles = &mask->tiles[band * mask->columns];
    Tile *const taken = &patches->tiles[patches->item_count];
    uint16_t *const columns = &patches->columns[patches->item_count];
    int32_t count = 0;
    for (uint32_t set = (uint32_t)first / TILE_SET_SIZE; (int32_t)set * TILE_SET_SIZE <= last;
         set++) {
        TileSet closed = 0;
        int32_t closed_count = 0;
        for (TileSet open = tile_mask_open_set(mask, band, set, first, last); open;
             open &= open - 1) {
            int32_t column = (int32_t)set * TILE_SET_SIZE + __builtin_ctzl(open);
            columns[count] = (uint16_t)column;
            count += take_pixels(&tiles[column], &taken[count], slice, bounds, column * TILE_WIDTH);
            bool is_closed = tile_is_empty(&tiles[column]);
            closed |= open & -open & -(TileSet)is_closed;
            closed_count += is_closed;
        }
        mask->open[band * mask->sets_a_band + set] &= ~closed;
        *open_count -= closed_count;
    }
    return count;
}

static Rect cover_polygon(TileMask *mask, PatchList *patches, const EdgeChain chains[2], Rect rect,
                          int32_t visible, int32_t *open_count)
{
    for (int side = 0; side < 2; side++)
        for (int32_t i = 0; i < chains[side].count; i++)
            trace_edge(mask->sides[side], &chains[side].edges[i]);

    Rect taken = {INT32_MAX, INT32_MAX, 0, 0};

    for (int32_t band = rect.top >> BAND_HEIGHT_BITS; band * BAND_HEIGHT < rect.bottom; band++) {
        int32_t y = band * BAND_HEIGHT;
        BandSlice slice = {mask->sides[0] + y, mask->sides[1] + y, int_max(rect.top - y, 0),
                           int_min(rect.bottom - y, BAND_HEIGHT)};
        int32_t count = cover_slice(mask, patches, band, slice, open_count);
        if (count == 0)
            continue;
        const uint16_t *columns = &patches->columns[patches->item_count];
        taken = rect_union(taken, (Rect){columns[0] * TILE_WIDTH, y,
                                         (columns[count - 1] + 1) * TILE_WIDTH, y + BAND_HEIGHT});
        patches_add(patches, band,
                    (ScreenPatch){NO_PATCH, visible, patches->item_count, (uint16_t)count,
                                  (uint8_t)slice.first_row, (uint8_t)slice.end_row, 0, 0});
        patches->item_count += count;
        ASSERT(patches->item_count <= patches->item_capacity);
    }
    return rect_intersection(rect, taken);
}
