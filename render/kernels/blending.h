/* Blending a veil over what is behind it, for any kernel.  */
#pragma once

#include "render/kernels/lanes.h"

KERNEL_STEP Lanes mix(const Blend *blend, Lanes own, Lanes behind, Lanes dither)
{
    Lanes far[3];
    Lanes near[3];
    lanes_colours(blend->palette, behind, far);
    lanes_colours(blend->palette, own, near);
    Lanes index = lanes_of(0);
    for (int c = 2; c >= 0; c--) {
        Lanes mixed =
            (far[c] * blend->passed[c] + near[c] * blend->own + dither) >> (16 - CUBE_BITS);
        index = (index << CUBE_BITS) + lanes_least(mixed, lanes_of((1 << CUBE_BITS) - 1));
    }
    return lanes_fetch(blend->cube, index);
}

KERNEL_STEP void blend_row(const Blend *blend, uint8_t *pixels, const uint8_t *veil, uint32_t bits,
                           int32_t row)
{
    for (uint32_t x = 0; x < TILE_WIDTH && bits >> x; x += LANE_COUNT) {
        if (!(bits >> x & ((1U << LANE_COUNT) - 1)))
            continue;
        Lanes behind = lanes_load_bytes(pixels + x);
        Lanes own = lanes_load_bytes(veil + x);
        Lanes dither = (((lanes_counting() + x + (uint32_t)row) & 1) * 2 + (row & 1)) << 8;
        Lanes mixed = blend->own == 256 ? own : mix(blend, own, behind, dither);
        Lanes limit = (lanes_of(bits >> x) >> lanes_counting() & 1) * CLEAR_PIXEL;
        lanes_store_bytes(pixels + x, lanes_if_less(own, limit, mixed, behind));
    }
}

static void blend_tile(const Blend *shared_blend, uint8_t *pixels, const uint8_t *own,
                       int32_t pitch, const Tile *tile)
{
    const Blend blend = *shared_blend; /* a copy that no pixel can alias */
    for (int32_t row = 0; row < BAND_HEIGHT; row++)
        blend_row(&blend, pixels + row * pitch, own + row * pitch, tile->rows[row], row);
}
