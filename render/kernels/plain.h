/* Steps that need no vectors, for the kernels that have no better way. Include it after blocks.h.
 */
#pragma once

#include "render/kernels/kernel.h"

KERNEL_STEP void plain_list_block(Blocks *blocks, uint64_t pixels, uint32_t x, uint32_t row)
{
    blocks->pixels[blocks->count] = pixels;
    blocks->place[blocks->count] = x | row << 16;
    blocks->count += pixels != 0;
}

KERNEL_STEP void plain_convert_row(const Palette *palette, const uint8_t *restrict pixels,
                                   uint32_t *restrict xrgb, int32_t count)
{
#pragma GCC unroll 8
    for (int32_t i = 0; i < count; i++)
        xrgb[i] = palette->xrgb[pixels[i]];
}

static void plain_fade_block(uint8_t *pixels, int32_t pitch, uint64_t chosen, const Fade *fade,
                             int32_t amount)
{
    for (int32_t row = 0; chosen; row++, chosen >>= BLOCK_WIDTH, pixels += pitch) {
        const uint8_t *tables[2] = {fade_row(fade, amount, 0, row), fade_row(fade, amount, 1, row)};
        for (uint32_t bits = chosen & 0xFFFF; bits;) {
            int first = __builtin_ctz(bits);
            if (first % 2 || (uint8_t)(bits >> first) != 0xFF) {
                pixels[first] = tables[first % 2][pixels[first]];
                bits &= bits - 1;
                continue;
            }
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++)
                pixels[first + i] = tables[i % 2][pixels[first + i]];
            bits ^= 0xFFU << first;
        }
    }
}
