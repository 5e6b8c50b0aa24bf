/* Alpha blending of a translucent surface over what is behind it, a tile at a time, for any
 * kernel. */
#pragma once

#include "render/kernels/lanes.h"

/* Threads share a table and fill it as they go. Those that race on an entry store the same value.
 */
KERNEL_STEP uint8_t blend_peek(const uint8_t *table, uint32_t pair)
{
    return __atomic_load_n(&table[pair], __ATOMIC_RELAXED);
}

static inline uint32_t blend_channel(const BlendJob *blend, int channel, uint32_t own,
                                     uint32_t behind)
{
    const uint8_t *plane = blend->palette->planes[channel];
    const uint32_t sum =
        plane[behind] * blend->factors.passed[channel] + plane[own] * blend->factors.own;
    return (uint32_t)int_min((int32_t)((sum + BLEND_WHOLE / 2) / BLEND_WHOLE), 255);
}

/* Works out one entry of the table, and stores it. */
INNER_LOOP uint8_t blend_compute(const BlendJob *blend, uint32_t pair)
{
    const uint32_t own = pair >> 8, behind = pair & 255;
    const uint8_t pixel =
        own == CLEAR_PIXEL ? (uint8_t)behind
                           : blend->cube[colour_cube_index(blend_channel(blend, 2, own, behind),
                                                           blend_channel(blend, 1, own, behind),
                                                           blend_channel(blend, 0, own, behind))];
    if (blend->table)
        __atomic_store_n(&blend->table[pair], pixel, __ATOMIC_RELAXED);
    return pixel;
}

/* A surface that `is_solid` is a fence: opaque, but for its holes. */
KERNEL_STEP uint8_t blend_pixel(const BlendJob *blend, const uint8_t *table, uint32_t own,
                                uint8_t behind, bool is_solid)
{
    if (is_solid)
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
    _Static_assert(UNBLENDED == UINT8_MAX, "it is the greatest of any pixels that it is among");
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

/* Blends a tile that the surface covers wholly. Only the look-ups go pixel by pixel: the compiler
 * vectorises the passes before and after them. */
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
