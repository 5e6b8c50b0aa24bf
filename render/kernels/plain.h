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
