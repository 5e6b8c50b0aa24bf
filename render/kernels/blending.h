/* Blending a tile of a veil over what is behind it, for any kernel. */
#pragma once

#include "render/kernels/lanes.h"

KERNEL_STEP uint8_t blend_pixel(const BlendJob *blend, const uint8_t *table, uint32_t own,
                                uint8_t behind, bool is_solid)
{
    if (is_solid) /* a fence */
        return own == CLEAR_PIXEL ? behind : (uint8_t)own;
    const uint8_t known = table ? blend_peek(table, own << 8 | behind) : UNBLENDED;
    return __builtin_expect(known != UNBLENDED, 1) ? known
                                                   : blend_compute(blend, own << 8 | behind);
}

KERNEL_STEP void blend_by_runs(const BlendJob *blend, uint8_t *restrict pixels,
                               const uint8_t *restrict own, int32_t pitch, const Tile *tile,
                               bool is_solid)
{
    const uint8_t *const table = blend->table;
    for (int32_t row = 0; row < BAND_HEIGHT; row++, pixels += pitch, own += pitch) {
        for (uint32_t bits = tile->rows[row]; bits;) {
            const PixelSpan run = take_run(&bits);
            for (int32_t x = run.left; x < run.right; x++)
                pixels[x] = blend_pixel(blend, table, own[x], pixels[x], is_solid);
        }
    }
}

KERNEL_STEP bool any_unblended(const uint8_t *pixels, ptrdiff_t pitch)
{
    uint8_t highest[TILE_WIDTH] = {0};
    for (int row = 0; row < BAND_HEIGHT; row++, pixels += pitch) {
#pragma GCC unroll 1
        for (int x = 0; x < TILE_WIDTH; x++)
            highest[x] = pixels[x] > highest[x] ? pixels[x] : highest[x];
    }
    uint8_t any = 0;
#pragma GCC unroll 1
    for (int x = 0; x < TILE_WIDTH; x++)
        any |= highest[x] == UNBLENDED;
    return any;
}

/* Only the look-ups go pixel by pixel. The compiler widens the passes before and after them. */
KERNEL_STEP void blend_whole(const BlendJob *blend, uint8_t *pixels, const uint8_t *own,
                             ptrdiff_t pitch)
{
    const uint8_t *const table = blend->table;
    uint16_t pairs[BAND_HEIGHT][TILE_WIDTH];
    for (int row = 0; row < BAND_HEIGHT; row++) {
#pragma GCC unroll 1
        for (int x = 0; x < TILE_WIDTH; x++)
            pairs[row][x] = (uint16_t)(own[row * pitch + x] << 8 | pixels[row * pitch + x]);
    }
#pragma GCC unroll 1
    for (int row = 0; row < BAND_HEIGHT; row++) {
#pragma GCC unroll 32
        for (int x = 0; x < TILE_WIDTH; x++)
            pixels[row * pitch + x] = blend_peek(table, pairs[row][x]);
    }
    if (!any_unblended(pixels, pitch))
        return;
    for (int row = 0; row < BAND_HEIGHT; row++)
        for (int x = 0; x < TILE_WIDTH; x++)
            pixels[row * pitch + x] =
                blend_pixel(blend, table, pairs[row][x] >> 8, (uint8_t)pairs[row][x], false);
}

static void blend_tile(const BlendJob *blend, uint8_t *pixels, const uint8_t *own, int32_t pitch,
                       const Tile *tile)
{
    uint32_t in_every_row = ~0U;
    for (int row = 0; IS_64_BIT && row < BAND_HEIGHT; row++)
        in_every_row &= tile->rows[row];
    if (blend->factors.own == BLEND_WHOLE)
        blend_by_runs(blend, pixels, own, pitch, tile, true);
    else if (IS_64_BIT && in_every_row == ~0U && blend->table)
        blend_whole(blend, pixels, own, pitch);
    else
        blend_by_runs(blend, pixels, own, pitch, tile, false);
}
