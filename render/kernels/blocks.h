/* Texture mapping in blocks of 16 x 4 pixels, for any kernel.
 *
 *       a block on the screen              its window among the lit texels
 *     +----------------------+            +----------------+
 *     | start  -> step[0]    |            | . . s . . .    |   16 or 32 wide,
 *     |   |                  |    --->    |  . . . . . .   |   2, 4, 8 or 16 high:
 *     | step[1]    x         |            |   . . . x . .  |   a few vector loads
 *     +----------------------+            +----------------+
 *
 * Perspective is exact at the pixel marked x, in value and in slope, and linear around it. That is
 * worked out for a vector of blocks at once. The blocks are then sorted by the window they need, so
 * that each drawing loop runs without branches, picking its 64 pixels by a byte permute.
 *
 * The file that includes this first defines SHORTEST_WINDOW, the least height that is worth a loop
 * of its own there, or 0 if it has no windows. After it, it defines the steps declared here. */
#pragma once

#include "render/kernels/lanes.h"

enum {
    BLOCKS_A_TILE = 8,
    BLOCK_FRACTION_BITS = 9, /* of a texel coordinate, which has 16 bits in all */
    BLOCK_CAPACITY = 256,
    BLOCK_SLACK = 64, /* whole vectors are written past the end of a list */
};

typedef enum TexelWindow {
    WINDOW_16_BY_2,
    WINDOW_16_BY_4,
    WINDOW_16_BY_8,
    WINDOW_16_BY_16,
    WINDOW_32_BY_8,
    WINDOW_32_BY_16,
    WINDOW_NONE,  /* fetch texel by texel */
    WINDOW_STEEP, /* too steep for a block: draw spans */
    WINDOW_COUNT
} TexelWindow;

_Static_assert(WINDOW_STEEP == 7, "or-ed with any window, it stays itself");

KERNEL_STEP int window_width(TexelWindow window)
{
    return window < WINDOW_32_BY_8 ? 16 : 32;
}

KERNEL_STEP int window_height(TexelWindow window)
{
    return window < WINDOW_32_BY_8 ? 2 << window : 8 << (window - WINDOW_32_BY_8);
}

#define BLOCK_LIST(Type, name) _Alignas(64) Type name[BLOCK_CAPACITY + BLOCK_SLACK]

/* One texel coordinate of each block, in its window. A vector kernel has each number repeated to
 * fill its word, since spreading a whole word over a vector is only a load. */
typedef struct BlockCoordinates {
    BLOCK_LIST(uint32_t, start); /* 16 bits: at the top left pixel */
    BLOCK_LIST(uint32_t, step_x);
    BLOCK_LIST(uint32_t, step_y);
    BLOCK_LIST(uint32_t, last); /* 8 bits: whole texels are clamped between 0 and this */
} BlockCoordinates;

typedef struct BlockList {
    BLOCK_LIST(uint64_t, pixels);   /* 16 bits a row */
    BLOCK_LIST(uint32_t, position); /* its top left in the band: across, and above that down */
    BLOCK_LIST(uint32_t, target);   /* that, as an offset in the band's pixels */
    BLOCK_LIST(uint32_t, source);   /* the window's top left, as an offset in the lit texels */
    BLOCK_LIST(uint32_t, window);   /* a TexelWindow */
    BLOCK_LIST(uint32_t, visible);
    BLOCK_LIST(uint32_t, shift); /* this and the next are the Divisor at its middle */
    BLOCK_LIST(uint32_t, reciprocal);
    BLOCK_LIST(uint32_t, fog); /* an amount */
    BlockCoordinates u, v;
    int32_t count;
} BlockList;

/* Adds the `pixels` and `position` of each of the tile's blocks that has any pixel. */
KERNEL_STEP void list_blocks(BlockList *blocks, const Tile *tile, uint32_t x);

KERNEL_STEP void draw_block(const Band *band, const BlockList *blocks, int32_t index,
                            TexelWindow window);

/* Fades the `mask` pixels of the block whose top left is `pixels`. */
KERNEL_STEP void fade_block(uint8_t *pixels, int32_t pitch, uint64_t mask, const FadeTable *fade,
                            int32_t amount);

/* The perspective at the middle of each block. */
typedef struct BlockCentre {
    Lanes x, y;
    Divisor divisor;
    Lanes growth[2]; /* how the nearness grows for each pixel, as a part of itself, times 2^20 */
} BlockCentre;

/* Where a window lies along one axis, in whole texels. */
typedef struct WindowRange {
    Lanes origin, last;
    Lanes extent; /* the farthest that the block goes from the origin */
} WindowRange;

KERNEL_STEP Lanes repeated(Lanes number, int bits)
{
    if (LANE_COUNT == 1)
        return number;
    number = bits == 8 ? number | number << 8 : number & 0xFFFF;
    return number | number << 16;
}

KERNEL_STEP WindowRange map_coordinate(BlockCoordinates *coordinates, int32_t first,
                                       const Gradient *gradient, const BlockCentre *centre,
                                       int32_t last_texel)
{
    enum { DROPPED = 20 - BLOCK_FRACTION_BITS, HALF = 1 << (DROPPED - 1) };
    const Lanes zero = lanes_splat(0);
    Lanes texel = divide(gradient_lanes(gradient, centre->x, centre->y), centre->divisor);
    Lanes step[2];
    for (int i = 0; i < 2; i++) { /* the quotient rule */
        Lanes shrinking = lanes_shift_right(lanes_shift_right(texel, 14) * centre->growth[i], 6);
        step[i] = lanes_shift_right(
            divide(lanes_splat(gradient->step[i]), centre->divisor) - shrinking + HALF, DROPPED);
    }
    Lanes start = lanes_shift_right(texel, DROPPED) - step[0] * (BLOCK_WIDTH / 2) -
                  step[1] * (BLOCK_HEIGHT / 2);
    Lanes along = step[0] * (BLOCK_WIDTH - 1);
    Lanes v = step[1] * (BLOCK_HEIGHT - 1);
    Lanes back = lanes_min(along, zero) + lanes_min(v, zero);
    Lanes low = lanes_shift_right(start + back, BLOCK_FRACTION_BITS);
    Lanes high = lanes_shift_right(start + along + v - back, BLOCK_FRACTION_BITS);

    WindowRange range = {.origin = lanes_clamp(low, 0, (uint32_t)last_texel)};
    range.last = lanes_clamp(high, 0, (uint32_t)last_texel) - range.origin;
    range.extent = lanes_max(high - range.origin, range.origin - low);
    lanes_store(&coordinates->start[first],
                repeated(start - (range.origin << BLOCK_FRACTION_BITS), 16));
    lanes_store(&coordinates->step_x[first], repeated(step[0], 16));
    lanes_store(&coordinates->step_y[first], repeated(step[1], 16));
    lanes_store(&coordinates->last[first], repeated(range.last, 8));
    return range;
}

KERNEL_STEP Lanes choose_window(Lanes last_across, Lanes last_down)
{
    if (SHORTEST_WINDOW == 0)
        return lanes_splat(WINDOW_NONE);
    Lanes narrow = WINDOW_16_BY_8 + (last_down >> 3);
    for (int window = WINDOW_16_BY_4; window >= 0; window--)
        if (window_height(window) >= SHORTEST_WINDOW)
            narrow = lanes_if_less(last_down, lanes_splat(window_height(window)),
                                   lanes_splat(window), narrow);
    Lanes window =
        lanes_if_less(last_across, lanes_splat(16), narrow, WINDOW_32_BY_8 + (last_down >> 3));
    return lanes_if_less(last_across >> 1 | last_down, lanes_splat(16), window,
                         lanes_splat(WINDOW_NONE));
}

enum { LEAST_INVERSE_Z_BITS = 16 };

/* Below this nearness, depth changes by over an eighth across a block, and the texture would be out
 * by half a pixel. */
KERNEL_STEP uint32_t least_inverse_z(const VisibleSurface *visible)
{
    int64_t change = BLOCK_WIDTH * wide_abs((int32_t)visible->inverse_z.step[0]) +
                     BLOCK_HEIGHT * wide_abs((int32_t)visible->inverse_z.step[1]);
    return (uint32_t)int_clamp(wide_saturate(8 * change), 1 << LEAST_INVERSE_Z_BITS, 1 << 30);
}

/* A block's middle may be off the sight's own pixels, so its depth is kept to theirs. */
KERNEL_STEP Lanes fog_on_blocks(const FogTable *fog, const VisibleSurface *visible, Divisor divisor)
{
    if (!fog_reaches(fog, visible))
        return lanes_splat(0);
    if (visible->is_dome)
        return lanes_splat(fog->sky);
    Lanes depth = lanes_multiply_16(lanes_splat(visible->depth_scale), divisor.reciprocal) >>
                  (30 - LEAST_INVERSE_Z_BITS - divisor.shift);
    Lanes step = lanes_clamp(depth, visible->nearest, visible->farthest) >> fog->shift;
    return lanes_gather(fog->amounts, lanes_min(step, lanes_splat(FOG_STEPS - 1))) & 255;
}

KERNEL_STEP BlockCentre centre_of(const BlockList *blocks, int32_t first, const Band *band)
{
    Lanes position = lanes_load(&blocks->position[first]);
    return (BlockCentre){.x = (position & 0xFFFF) + BLOCK_WIDTH / 2,
                         .y = (position >> 16) + (uint32_t)band->top + BLOCK_HEIGHT / 2};
}

/* Division is slow to answer, so it has a pass of its own, in which many are under way at once. */
KERNEL_STEP void divide_blocks(BlockList *restrict blocks, int32_t first, const Band *band,
                               const VisibleSurface *visible)
{
    const Lanes least = lanes_splat(least_inverse_z(visible));
    for (int32_t i = first, end = blocks->count; i < end; i += LANE_COUNT) {
        const BlockCentre centre = centre_of(blocks, i, band);
        Lanes inverse_z = gradient_lanes(&visible->inverse_z, centre.x, centre.y);
        Divisor divisor =
            divisor_of(lanes_clamp(inverse_z, 1 << LEAST_INVERSE_Z_BITS, (1 << 30) - 1));
        lanes_store(&blocks->shift[i], divisor.shift);
        lanes_store(&blocks->reciprocal[i], divisor.reciprocal);
        lanes_store(&blocks->window[i],
                    lanes_if_less(inverse_z, least, lanes_splat(WINDOW_STEEP), lanes_splat(0)));
    }
}

/* Fills in the blocks from `first` on, which all show one sight. */
KERNEL_STEP void map_blocks(BlockList *restrict blocks, int32_t first, const Band *band,
                            const VisibleSurface *visible, int32_t visible_index)
{
    divide_blocks(blocks, first, band, visible);
    for (int32_t i = first, end = blocks->count; i < end; i += LANE_COUNT) {
        Lanes position = lanes_load(&blocks->position[i]);
        BlockCentre centre = centre_of(blocks, i, band);
        centre.divisor =
            (Divisor){lanes_load(&blocks->shift[i]), lanes_load(&blocks->reciprocal[i])};
        if (band->fog)
            lanes_store(&blocks->fog[i], fog_on_blocks(band->fog, visible, centre.divisor));
        for (int axis = 0; axis < 2; axis++)
            centre.growth[axis] = lanes_shift_right(
                divide(lanes_splat(visible->inverse_z.step[axis]), centre.divisor), 10);

        WindowRange u = map_coordinate(&blocks->u, i, &visible->texel[0], &centre,
                                       visible_last_texel(visible, 0));
        WindowRange v = map_coordinate(&blocks->v, i, &visible->texel[1], &centre,
                                       visible_last_texel(visible, 1));
        Lanes window = lanes_if_less(lanes_max(u.extent, v.extent),
                                     lanes_splat(1 << (15 - BLOCK_FRACTION_BITS)),
                                     choose_window(u.last, v.last), lanes_splat(WINDOW_STEEP));
        lanes_store(&blocks->window[i], lanes_load(&blocks->window[i]) | window);
        lanes_store(&blocks->target[i],
                    (position & 0xFFFF) + (position >> 16) * (uint32_t)band->pitch);
        lanes_store(&blocks->source[i],
                    (uint32_t)visible->first_texel + u.origin + v.origin * TEXEL_PITCH);
        lanes_store(&blocks->visible[i], lanes_splat(visible_index));
    }
}

/* Which of the 64 numbers from `list` on are `value`. */
KERNEL_STEP uint64_t find_in_64(const uint32_t *list, uint32_t value)
{
    uint64_t found = 0;
    for (int lane = 0; lane < 64; lane += LANE_COUNT)
        found |= (uint64_t)lanes_equal(lanes_load(list + lane), lanes_splat(value)) << lane;
    return found;
}

static void draw_steep_block(const Band *band, const PatchBatch *batch, const BlockList *blocks,
                             int32_t index)
{
    spans_draw_block(band, &batch->visibles[blocks->visible[index]],
                     (uint16_t)blocks->position[index], (int32_t)(blocks->position[index] >> 16),
                     blocks->pixels[index]);
}

static void draw_by_windows(const Band *shared_band, const PatchBatch *batch, BlockList *blocks)
{
    const Band band = *shared_band; /* a copy that no pixel can alias stays in registers */
    for (int i = 0; i < BLOCK_SLACK; i++)
        blocks->window[blocks->count + i] = WINDOW_COUNT;
#pragma GCC unroll 8
    for (TexelWindow window = 0; window < WINDOW_COUNT; window++) {
        if (window_height(window) < SHORTEST_WINDOW)
            continue;
        for (int32_t first = 0; first < blocks->count; first += 64) {
            for (uint64_t rest = find_in_64(&blocks->window[first], window); rest;
                 rest &= rest - 1) {
                if (window == WINDOW_STEEP)
                    draw_steep_block(shared_band, batch, blocks, first + __builtin_ctzll(rest));
                else
                    draw_block(&band, blocks, first + __builtin_ctzll(rest), window);
            }
        }
    }
}

INNER_LOOP void draw_in_order(const Band *shared_band, const PatchBatch *batch,
                              const BlockList *blocks)
{
    const Band band = *shared_band;
    for (int32_t i = 0; i < blocks->count; i++) {
        if (blocks->window[i] == WINDOW_STEEP)
            draw_steep_block(shared_band, batch, blocks, i);
        else
            draw_block(&band, blocks, i, WINDOW_NONE);
    }
}

INNER_LOOP void fog_blocks(const Band *shared_band, BlockList *blocks)
{
    const Band band = *shared_band;
    for (int i = 0; i < BLOCK_SLACK; i++)
        blocks->fog[blocks->count + i] = 0;
    for (int32_t first = 0; first < blocks->count; first += 64) {
        for (uint64_t rest = ~find_in_64(&blocks->fog[first], 0); rest; rest &= rest - 1) {
            int32_t i = first + __builtin_ctzll(rest);
            fade_block(band.pixels + blocks->target[i], band.pitch, blocks->pixels[i], band.to_fog,
                       (int32_t)blocks->fog[i]);
        }
    }
}

static void fade_blocks(uint8_t *pixels, int32_t pitch, const FadeTable *fade,
                        const uint8_t *amounts, int32_t count)
{
    for (int32_t i = 0; i < count; i++, pixels += BLOCK_WIDTH)
        if (amounts[i])
            fade_block(pixels, pitch, UINT64_MAX, fade, amounts[i]);
}

static void draw_and_clear(const Band *band, const PatchBatch *batch, BlockList *blocks)
{
    if (SHORTEST_WINDOW > 0)
        draw_by_windows(band, batch, blocks);
    else
        draw_in_order(band, batch, blocks);
    if (band->fog)
        fog_blocks(band, blocks);
    blocks->count = 0;
}

static void draw_blocks(const Band *band, const PatchBatch *batch, int32_t patch_index)
{
    const PatchList *patches = band->patches;
    BlockList blocks;
    blocks.count = 0;
    for (; patch_index != NO_PATCH; patch_index = patches->patches[patch_index].next) {
        const ScreenPatch *patch = &patches->patches[patch_index];
        const VisibleSurface *visible = &batch->visibles[patch->visible];
        if (!batch_has(batch, patch_index) || visible->ink != TEXTURED)
            continue;
        for (int32_t tile = patch->first_tile, end = tile + patch->tile_count; tile < end;) {
            int32_t first = blocks.count;
            int32_t stop = int_min(end, tile + (BLOCK_CAPACITY - first) / BLOCKS_A_TILE);
            for (; tile < stop; tile++)
                list_blocks(&blocks, &patches->tiles[tile], patches->columns[tile] * TILE_WIDTH);
            map_blocks(&blocks, first, band, visible, patch->visible);
            if (blocks.count > BLOCK_CAPACITY - BLOCKS_A_TILE)
                draw_and_clear(band, batch, &blocks);
        }
    }
    draw_and_clear(band, batch, &blocks);
}
