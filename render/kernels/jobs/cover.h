/* What covering works on: the edges of a polygon, and the mask of the pixels that are still open.
 */
#pragma once

#include "render/kernels/jobs/patches.h"
#include "render/view/frustum_clip.h"

/* A straight edge over the rows of the screen from `row` to `end_row` - 1. */
typedef struct ScanEdge {
    int32_t row, end_row;
    Fixed16 x;     /* on `row`; its whole part is the first pixel to the right of the edge */
    Fixed16 slope; /* pixels to the right for each row down */
} ScanEdge;

/* The left or right side of a polygon: edges that follow one another down, with no row left out. */
typedef struct EdgeChain {
    int32_t count;
    ScanEdge edges[2 * WINDING_POINT_LIMIT + 1];
} EdgeChain;

/* A bit for each of some neighbouring tiles of a band. */
typedef uintptr_t TileSet;
enum { TILE_SET_SIZE = 8 * sizeof(TileSet) };

/* A bit for each pixel of the screen that no polygon has covered yet. */
typedef struct TileMask {
    int32_t width;       /* of the screen, in pixels */
    int32_t columns;     /* tiles in a band */
    int32_t sets_a_band; /* TileSets in a band */
    Tile *tiles;         /* by band and column */
    TileSet *open;       /* by band: the tiles that have any pixel open */
    int32_t *sides[2];   /* by row: where the polygon that is being covered starts and ends */
} TileMask;

/* Of a band's `set`th TileSet, the open tiles whose columns are from `first` to `last`. */
static inline TileSet tile_mask_open_set(const TileMask *mask, int32_t band, uint32_t set,
                                         int32_t first, int32_t last)
{
    TileSet open = mask->open[band * mask->sets_a_band + set];
    if (set == (uint32_t)first / TILE_SET_SIZE)
        open &= ~(TileSet)0 << (uint32_t)first % TILE_SET_SIZE;
    if (set == (uint32_t)last / TILE_SET_SIZE)
        open &= ~(TileSet)0 >> (TILE_SET_SIZE - 1 - (uint32_t)last % TILE_SET_SIZE);
    return open;
}
