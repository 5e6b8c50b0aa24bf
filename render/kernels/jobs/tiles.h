/* How the screen is divided: into bands of rows, bands into tiles, and tiles into blocks.
 *
 *     band  +-----------------+-----------------+--   A band is 16 rows, and one job.
 *           | block  | block  |                 |     A tile is 32 x 16 pixels, whose
 *           |--------+--------|      tile       |     bits fill one 64-byte vector.
 *           |  ...   |  ...   |                 |     A block is 16 x 4 pixels, whose
 *           +-----------------+-----------------+--   bytes do. */
#pragma once

#include "data/base/assert.h"
#include "render/view/frame.h"
#include "render/view/rect.h"

enum {
    TILE_WIDTH_BITS = 5,
    TILE_WIDTH = 1 << TILE_WIDTH_BITS,
    BAND_HEIGHT_BITS = 4,
    BAND_HEIGHT = 1 << BAND_HEIGHT_BITS,
    BLOCK_WIDTH = 16,
    BLOCK_HEIGHT = 4,
};

/* A bit for each pixel of a tile. Bit 0 of a row is its leftmost pixel. */
typedef struct Tile {
    _Alignas(64) uint32_t rows[BAND_HEIGHT];
} Tile;

_Static_assert(TILE_WIDTH == 32 && BLOCK_WIDTH * BLOCK_HEIGHT == 64,
               "a tile's row is one 32-bit mask, and a block one 64-bit mask");

/* The mask of the block whose top left is at `left` and `row` in the tile: 16 bits a row. */
static inline uint64_t tile_block(const Tile *tile, int32_t left, int32_t row)
{
    const uint32_t *rows = &tile->rows[row];
    uint32_t upper = (rows[0] >> left & 0xFFFF) | rows[1] >> left << BLOCK_WIDTH;
    uint32_t lower = (rows[2] >> left & 0xFFFF) | rows[3] >> left << BLOCK_WIDTH;
    return (uint64_t)lower << 2 * BLOCK_WIDTH | upper;
}

/* The mask of a tile's columns from `left` to `right` - 1. Either may be outside the tile. */
static inline uint32_t bits_between(int32_t left, int32_t right)
{
    if (left >= TILE_WIDTH || right <= 0)
        return 0;
    return (left > 0 ? ~0U << left : ~0U) & (right < TILE_WIDTH ? ~(~0U << right) : ~0U);
}

/* The pixels from `left` to `right` - 1 of one row of a band. */
typedef struct PixelSpan {
    uint16_t left, right, row;
} PixelSpan;

_Static_assert(FRAME_SIZE_LIMIT < INT16_MAX, "a column of the screen fits in 16 bits");

/* Takes the lowest run of set bits out of a row of a tile. */
static inline PixelSpan take_run(uint32_t *bits)
{
    ASSERT(*bits != 0);
    const uint32_t carried = (*bits | (*bits - 1)) + 1;
    const PixelSpan run = {(uint16_t)__builtin_ctz(*bits),
                           (uint16_t)(carried ? __builtin_ctz(carried) : TILE_WIDTH), 0};
    *bits &= carried;
    return run;
}
