/* Steps that need no vectors, for the kernels that have no better way. */
#pragma once

#include "render/kernels/blocks.h"

KERNEL_STEP void portable_list_block(BlockList *blocks, uint64_t pixels, uint32_t x, uint32_t row)
{
    blocks->pixels[blocks->count] = pixels;
    blocks->position[blocks->count] = x | row << BLOCK_ROW_SHIFT;
    blocks->count += pixels != 0;
}

KERNEL_STEP void portable_list_tile(BlockList *blocks, const Tile *tile, uint32_t x)
{
    for (int32_t row = 0; row < BAND_HEIGHT; row += BLOCK_HEIGHT)
        for (int32_t left = 0; left < TILE_WIDTH; left += BLOCK_WIDTH)
            portable_list_block(blocks, tile_block(tile, left, row), x + (uint32_t)left,
                                (uint32_t)row);
}

KERNEL_STEP uint64_t convert_pair(const uint64_t *pairs, const uint8_t *pixels)
{
    uint16_t both;
    __builtin_memcpy(&both, pixels, sizeof both);
    return pairs[both];
}

/* The pointers are not `restrict`, which would lead compilers to slow imitations of a gather. */
KERNEL_STEP void portable_convert_row(const Palette *palette, const uint8_t *pixels, uint32_t *xrgb,
                                      int32_t count)
{
    const uint64_t *const pairs = palette->pairs;
    const int32_t paired = pairs ? count & -2 : 0;
#pragma GCC unroll 8
    for (int32_t i = 0; i < paired; i += 2) {
        const uint64_t both = convert_pair(pairs, pixels + i);
        __builtin_memcpy(xrgb + i, &both, sizeof both);
    }
#pragma GCC unroll 8
    for (int32_t i = paired; i < count; i++)
        xrgb[i] = palette->xrgb[pixels[i]];
}

static inline void portable_convert(const Palette *palette, const Frame *pixels,
                                    const Canvas *canvas)
{
    for (int32_t y = 0; y < pixels->height; y++)
        portable_convert_row(palette, pixels->pixels + y * pixels->pitch,
                             canvas->pixels + y * canvas->pitch, pixels->width);
}

KERNEL_STEP void portable_fade_block(uint8_t *pixels, int32_t pitch, uint64_t mask,
                                     const FadeTable *fade, int32_t amount)
{
    for (int32_t row = 0; mask; row++, mask >>= BLOCK_WIDTH, pixels += pitch) {
        const uint8_t *tables[2] = {fade_row(fade, amount, 0, row), fade_row(fade, amount, 1, row)};
        uint32_t bits = mask & 0xFFFF;
        if (bits == 0xFFFF) {
#pragma GCC unroll 16
            for (int i = 0; i < BLOCK_WIDTH; i++)
                pixels[i] = tables[i % 2][pixels[i]];
            continue;
        }
        for (; bits; bits &= bits - 1) {
            int i = __builtin_ctz(bits);
            pixels[i] = tables[i % 2][pixels[i]];
        }
    }
}
