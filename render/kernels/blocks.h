/* Texture mapping in blocks of 16 x 4 pixels, for any kernel.
 *
 *       a block on the screen              its window among the lit texels
 *     +----------------------+            +----------------+
 *     | start  -> step[0]    |            | . . s . . .    |   16 or 32 wide,
 *     |   |                  |    --->    |  . . . . . .   |   4, 8 or 16 high:
 *     | step[1]    x         |            |   . . . x . .  |   a few vector loads
 *     +----------------------+            +----------------+
 *
 * Perspective is exact at the pixel marked x, in value and in slope, and linear around it. That is
 * worked out for a vector of blocks at once. The blocks are then sorted by the window they need, so
 * that each drawing loop runs without branches, picking its 64 pixels by a byte permute.
 *
 * The file that includes this first defines LANE_COUNT, and Lanes and SignedLanes as that many
 * 32-bit numbers. After it, it defines the steps declared here. */
#pragma once

#include "render/kernels/kernel.h"

enum {

    BLOCKS_A_TILE = 8,
    BLOCK_FRACTION_BITS = 9, /* of a texel coordinate, which has 16 bits in all */
    BLOCK_CAPACITY = 256,
    BLOCK_SLACK = 64, /* whole vectors are written past the end of a list */
};

typedef enum Window {
    WINDOW_16_BY_4,
    WINDOW_16_BY_8,
    WINDOW_16_BY_16,
    WINDOW_32_BY_8,
    WINDOW_32_BY_16,
    WINDOW_NONE,  /* fetch texel by texel */
    WINDOW_STEEP, /* too steep for a block: draw spans */
    WINDOW_COUNT
} Window;

KERNEL_STEP int window_width(Window window)
{
    return window < WINDOW_32_BY_8 ? 16 : 32;
}

KERNEL_STEP int window_height(Window window)
{
    return window == WINDOW_16_BY_4                               ? 4
           : window == WINDOW_16_BY_8 || window == WINDOW_32_BY_8 ? 8
                                                                  : 16;
}

#define BLOCK_LIST(Type, name) _Alignas(64) Type name[BLOCK_CAPACITY + BLOCK_SLACK]

/* A pair is two 16-bit numbers: across in the low half, and down in the high. */
typedef struct Blocks {
    BLOCK_LIST(uint64_t, pixels); /* 16 bits a row */
    BLOCK_LIST(uint32_t, place);  /* a pair: its top left in the band */
    BLOCK_LIST(uint32_t, target); /* that, as an offset in the band's pixels */
    BLOCK_LIST(uint32_t, source); /* the window's top left, as an offset in the lit texels */
    BLOCK_LIST(uint32_t, last);   /* a pair: whole texels are clamped between 0 and this */
    BLOCK_LIST(uint32_t, start);  /* a pair: the texel of the top left pixel, in the window */
    BLOCK_LIST(uint32_t, step_x); /* a pair */
    BLOCK_LIST(uint32_t, step_y); /* a pair */
    BLOCK_LIST(uint32_t, window); /* a Window */
    BLOCK_LIST(uint32_t, sight);
    int32_t count;
} Blocks;

KERNEL_STEP Lanes lanes_least(Lanes a, Lanes b); /* as signed numbers, like the next two */
KERNEL_STEP Lanes lanes_most(Lanes a, Lanes b);
KERNEL_STEP Lanes lanes_if_less(Lanes a, Lanes b, Lanes then, Lanes otherwise);

/* A bit for each lane. */
KERNEL_STEP uint32_t lanes_equal(Lanes a, Lanes b);

/* For nearness from 2^10 to 2^30: the shift and the reciprocal that sight.h defines. */
KERNEL_STEP Lanes lanes_spare_bits(Lanes nearness);
KERNEL_STEP Lanes lanes_reciprocal(Lanes shifted_nearness);

/* A signed number times a 16-bit one, over 2^16, rounded down. */
KERNEL_STEP Lanes lanes_scale(Lanes number, Lanes factor);

/* Adds the `pixels` and `place` of each of the tile's blocks that has any pixel. */
KERNEL_STEP void list_blocks(Blocks *blocks, const Tile *tile, uint32_t x);

KERNEL_STEP void draw_block(const Band *band, const Blocks *blocks, int32_t index, Window window);

KERNEL_STEP Lanes lanes_of(uint32_t value)
{
    return (Lanes){0} + value;
}

KERNEL_STEP Lanes lanes_down(Lanes lanes, int bits)
{
    return (Lanes)((SignedLanes)lanes >> bits);
}

KERNEL_STEP Lanes lanes_load(const uint32_t *from)
{
    Lanes lanes;
    __builtin_memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

KERNEL_STEP void lanes_store(uint32_t *to, Lanes lanes)
{
    __builtin_memcpy(to, &lanes, sizeof lanes);
}

KERNEL_STEP Lanes lanes_pair(Lanes across, Lanes down)
{
    return (across & 0xFFFF) | down << 16;
}

/* What dividing by the nearness at the middle of each block takes. */
typedef struct Divisor {
    Lanes x, y;
    Lanes spare, reciprocal;
    Lanes growth[2]; /* how the nearness grows for each pixel, as a part of itself, times 2^20 */
} Divisor;

KERNEL_STEP Lanes ramp_lanes(const Ramp *ramp, Lanes x, Lanes y)
{
    return ramp->origin + ramp->step[0] * x + ramp->step[1] * y;
}

/* The quotient has 30 fraction bits, or 20 if the dividend is a texel ramp's. */
KERNEL_STEP Lanes divide(Lanes dividend, const Divisor *divisor)
{
    return lanes_scale(dividend << divisor->spare, divisor->reciprocal);
}

/* One texel coordinate over each block. */
typedef struct Stretch {
    Lanes origin, last; /* of the window, in whole texels */
    Lanes start, step[2];
    Lanes extent; /* the farthest that it goes from the origin */
} Stretch;

KERNEL_STEP Stretch stretch(const Ramp *ramp, const Divisor *divisor, int32_t last_texel)
{
    enum { DROPPED = 20 - BLOCK_FRACTION_BITS, HALF = 1 << (DROPPED - 1) };
    const Lanes zero = lanes_of(0);
    Lanes middle = divide(ramp_lanes(ramp, divisor->x, divisor->y), divisor);
    Stretch stretch;
    for (int i = 0; i < 2; i++) { /* the quotient rule */
        Lanes shrinking = lanes_down(lanes_down(middle, 14) * divisor->growth[i], 6);
        stretch.step[i] =
            lanes_down(divide(lanes_of(ramp->step[i]), divisor) - shrinking + HALF, DROPPED);
    }
    Lanes start = lanes_down(middle, DROPPED) - stretch.step[0] * (BLOCK_WIDTH / 2) -
                  stretch.step[1] * (BLOCK_HEIGHT / 2);
    Lanes along = stretch.step[0] * (BLOCK_WIDTH - 1);
    Lanes down = stretch.step[1] * (BLOCK_HEIGHT - 1);
    Lanes low =
        lanes_down(start + lanes_least(along, zero) + lanes_least(down, zero), BLOCK_FRACTION_BITS);
    Lanes high =
        lanes_down(start + lanes_most(along, zero) + lanes_most(down, zero), BLOCK_FRACTION_BITS);

    stretch.origin = lanes_least(lanes_most(low, zero), lanes_of(last_texel));
    stretch.last = lanes_least(lanes_most(high, zero), lanes_of(last_texel)) - stretch.origin;
    stretch.start = start - (stretch.origin << BLOCK_FRACTION_BITS);
    stretch.extent = lanes_most(high - stretch.origin, stretch.origin - low);
    return stretch;
}

KERNEL_STEP Lanes choose_window(Lanes last_across, Lanes last_down)
{
    Lanes narrow = lanes_if_less(last_down, lanes_of(4), lanes_of(WINDOW_16_BY_4),
                                 WINDOW_16_BY_8 + (last_down >> 3));
    Lanes window =
        lanes_if_less(last_across, lanes_of(16), narrow, WINDOW_32_BY_8 + (last_down >> 3));
    return lanes_if_less(last_across >> 1 | last_down, lanes_of(16), window, lanes_of(WINDOW_NONE));
}

/* Below this nearness, depth changes by over an eighth across a block, and the texture would be out
 * by half a pixel. */
KERNEL_STEP uint32_t least_nearness(const Sight *sight)
{
    int64_t change = BLOCK_WIDTH * wide_abs((int32_t)sight->nearness.step[0]) +
                     BLOCK_HEIGHT * wide_abs((int32_t)sight->nearness.step[1]);
    return (uint32_t)int_clamp(wide_saturate(8 * change), 1 << 10, 1 << 30);
}

/* Fills in the blocks from `first` on, which all show one sight. */
KERNEL_STEP void map_blocks(Blocks *blocks, int32_t first, const Band *band, const Sight *sight,
                            int32_t sight_index)
{
    const Lanes least = lanes_of(least_nearness(sight));
    for (int32_t i = first; i < blocks->count; i += LANE_COUNT) {
        Lanes place = lanes_load(&blocks->place[i]);
        Divisor divisor = {.x = (place & 0xFFFF) + BLOCK_WIDTH / 2,
                           .y = (place >> 16) + (uint32_t)band->top + BLOCK_HEIGHT / 2};
        Lanes nearness = ramp_lanes(&sight->nearness, divisor.x, divisor.y);
        Lanes safe = lanes_least(lanes_most(nearness, least), lanes_of((1 << 30) - 1));
        divisor.spare = lanes_spare_bits(safe);
        divisor.reciprocal = lanes_reciprocal(safe << divisor.spare);
        for (int axis = 0; axis < 2; axis++)
            divisor.growth[axis] =
                lanes_down(divide(lanes_of(sight->nearness.step[axis]), &divisor), 10);

        Stretch across = stretch(&sight->texel[0], &divisor, sight_last_texel(sight, 0));
        Stretch down = stretch(&sight->texel[1], &divisor, sight_last_texel(sight, 1));
        Lanes window = choose_window(across.last, down.last);
        window = lanes_if_less(lanes_most(across.extent, down.extent),
                               lanes_of(1 << (15 - BLOCK_FRACTION_BITS)), window,
                               lanes_of(WINDOW_STEEP));
        lanes_store(&blocks->window[i],
                    lanes_if_less(nearness, least, lanes_of(WINDOW_STEEP), window));
        lanes_store(&blocks->target[i], (place & 0xFFFF) + (place >> 16) * (uint32_t)band->pitch);
        lanes_store(&blocks->source[i],
                    (uint32_t)sight->first_texel + across.origin + down.origin * TEXEL_PITCH);
        lanes_store(&blocks->last[i], lanes_pair(across.last, down.last));
        lanes_store(&blocks->start[i], lanes_pair(across.start, down.start));
        lanes_store(&blocks->step_x[i], lanes_pair(across.step[0], down.step[0]));
        lanes_store(&blocks->step_y[i], lanes_pair(across.step[1], down.step[1]));
        lanes_store(&blocks->sight[i], lanes_of(sight_index));
    }
}

/* Which of the 64 blocks from `first` need `window`. */
KERNEL_STEP uint64_t blocks_needing(const Blocks *blocks, int32_t first, Window window)
{
    uint64_t chosen = 0;
    for (int lane = 0; lane < 64; lane += LANE_COUNT)
        chosen |= (uint64_t)lanes_equal(lanes_load(&blocks->window[first + lane]), lanes_of(window))
                  << lane;
    return chosen;
}

static void draw_and_clear(const Band *shared_band, const Batch *batch, Blocks *blocks)
{
    const Band band = *shared_band; /* a copy that no pixel can alias stays in registers */
    for (int i = 0; i < BLOCK_SLACK; i++)
        blocks->window[blocks->count + i] = WINDOW_COUNT;
#pragma GCC unroll 8
    for (Window window = 0; window < WINDOW_COUNT; window++) {
        for (int32_t first = 0; first < blocks->count; first += 64) {
            for (uint64_t rest = blocks_needing(blocks, first, window); rest; rest &= rest - 1) {
                int32_t index = first + __builtin_ctzll(rest);
                if (window == WINDOW_STEEP)
                    spans_draw_block(shared_band, &batch->sights[blocks->sight[index]],
                                     (uint16_t)blocks->place[index],
                                     (int32_t)(blocks->place[index] >> 16), blocks->pixels[index]);
                else
                    draw_block(&band, blocks, index, window);
            }
        }
    }
    blocks->count = 0;
}

static void draw_blocks(const Band *band, const Batch *batch, int32_t patch_index)
{
    const Patches *patches = band->patches;
    Blocks blocks;
    blocks.count = 0;
    for (; patch_index != NO_PATCH; patch_index = patches->patches[patch_index].next) {
        const Patch *patch = &patches->patches[patch_index];
        const Sight *sight = &batch->sights[patch->sight];
        if (!batch_has(batch, patch_index) || sight->ink != TEXTURED)
            continue;
        for (int32_t tile = patch->first_tile, end = tile + patch->tile_count; tile < end;) {
            int32_t first = blocks.count;
            int32_t stop = int_min(end, tile + (BLOCK_CAPACITY - first) / BLOCKS_A_TILE);
            for (; tile < stop; tile++)
                list_blocks(&blocks, &patches->tiles[tile], patches->columns[tile] * TILE_WIDTH);
            map_blocks(&blocks, first, band, sight, patch->sight);
            if (blocks.count > BLOCK_CAPACITY - BLOCKS_A_TILE)
                draw_and_clear(band, batch, &blocks);
        }
    }
    draw_and_clear(band, batch, &blocks);
}
