/* Between the frame and the depth buffer, for any kernel: the world's depth goes in, and the
 * meshes' colours come out. */
#pragma once

#include "render/kernels/lanes.h"

static void fill_depth(const Depth *depth, const Ramp *nearness, int32_t x, int32_t y,
                       const Tile *tile)
{
    const Depth buffer = *depth; /* a copy that no pixel can alias */
    for (int32_t left = 0; left < TILE_WIDTH; left += LANE_COUNT) {
        const Lanes across = lanes_counting() + (uint32_t)left;
        Lanes value = ramp_lanes(nearness, across + (uint32_t)x, lanes_of(y));
        for (int32_t row = 0; row < BAND_HEIGHT; row++, value += nearness->step[1]) {
            int32_t pixel = (y + row) * buffer.pitch + x + left;
            Lanes outside = lanes_of(~tile->rows[row]) << (31 - across);
            lanes_store_unless(buffer.nearness + pixel, lanes_most(value, lanes_of(0)), outside);
            lanes_store_unless(buffer.colours + pixel, lanes_of(0), outside);
        }
    }
}

KERNEL_STEP Lanes fog_amount(const Resolve *resolve, Lanes nearness)
{
    Divisor divisor = divisor_of(lanes_clamp(nearness, 1 << 15, (1 << 30) - 1));
    Lanes clip_z = divisor.reciprocal << divisor.spare >> 13; /* with 4 fraction bits */
    Lanes step = lanes_scale(clip_z << 4, lanes_of(resolve->depth_scale)) >> resolve->fog->shift;
    return lanes_fetch(resolve->fog->amounts, lanes_least(step, lanes_of(FOG_STEPS - 1))) & 255;
}

KERNEL_STEP Lanes resolve_lanes(const Resolve *resolve, int32_t pixel, Lanes colour, Lanes dither)
{
    const uint32_t fog[3] = {resolve->fog_colour.red, resolve->fog_colour.green,
                             resolve->fog_colour.blue};
    Lanes amount = resolve->fog ? fog_amount(resolve, lanes_load(resolve->depth->nearness + pixel))
                                : lanes_of(0);
    Lanes index = lanes_of(0);
    for (int c = 0; c < 3; c++) {
        Lanes value = colour >> (20 - 10 * c) & 1023;
        if (resolve->fog)
            value =
                (lanes_least(value, lanes_of(510)) * (FADE_FULL - amount) + 2 * fog[c] * amount) /
                FADE_FULL;
        index = (index << CUBE_BITS) +
                lanes_least(lanes_most(lanes_down(value + dither, 9 - CUBE_BITS), lanes_of(0)),
                            lanes_of((1 << CUBE_BITS) - 1));
    }
    return lanes_fetch(resolve->cube, index);
}

static void resolve_tile(const Resolve *shared_resolve, uint8_t *pixels, int32_t pitch, int32_t x,
                         int32_t y)
{
    const Resolve resolve = *shared_resolve; /* a copy that no pixel can alias */
    const Depth buffer = *resolve.depth;
    for (int32_t row = 0; row < BAND_HEIGHT; row++, pixels += pitch) {
        for (int32_t left = 0; left < TILE_WIDTH; left += LANE_COUNT) {
            int32_t pixel = (y + row) * buffer.pitch + x + left;
            Lanes colour = lanes_load(buffer.colours + pixel);
            if (lanes_equal(colour, lanes_of(0)) == (1U << LANE_COUNT) - 1)
                continue;
            Lanes dither =
                ((lanes_counting() + (uint32_t)(left + row)) & 1) * 8 + (uint32_t)(row & 1) * 4 - 6;
            lanes_store_bytes(pixels + left,
                              lanes_if_less(colour, lanes_of(0),
                                            resolve_lanes(&resolve, pixel, colour, dither),
                                            lanes_load_bytes(pixels + left)));
        }
    }
}
