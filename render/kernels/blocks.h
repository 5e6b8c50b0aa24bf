/* Perspective-correct texture mapping in blocks of 16 x 4 pixels, for any kernel.
 *
 *       a block on the screen              its window in the surface cache
 *     +----------------------+            +----------------+
 *     | start  -> step_x     |            | . . s . . .    |   16 or 32 texels wide,
 *     |   |                  |    --->    |  . . . . . .   |   2, 4, 8 or 16 high:
 *     | step_y     x         |            |   . . . x . .  |   a few vector loads
 *     +----------------------+            +----------------+
 *
 * Perspective is exact at the centre, marked x, in value and in slope, and affine around it. That
 * is worked out for a vector of blocks at once. The blocks are then sorted by the window they need,
 * so that each drawing loop runs without branches, picking its 64 pixels by a byte permute.
 *
 * The file that includes this first defines SHORTEST_WINDOW, the least height that is worth a loop
 * of its own there, or 0 if it has no windows. Afterward it defines the steps declared here. */
#pragma once

#include "render/kernels/lanes.h"
#include "render/kernels/spans.h"

enum {
    BLOCKS_A_TILE = 8,
    BLOCK_FRACTION_BITS = 9, /* of a texel coordinate, which has 16 bits in all */
    TEXEL_QUOTIENT_BITS = QUOTIENT_BITS - TEXEL_RANGE_BITS, /* the fraction of u/z over 1/z */
    GROWTH_BITS = 20,
    BLOCK_ROW_SHIFT = 16, /* in a block's `position` */
    BLOCK_CAPACITY = 256,
    BLOCK_SLACK = 64, /* spare entries, since whole vectors are written past the end of a list */
};

/* The size of the rectangle of texels that a block reads. */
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

/* One texel coordinate, u or v, of each block, counted from its window's corner. A vector kernel
 * repeats each number to fill its word, since broadcasting a whole word is only a load. */
typedef struct BlockCoordinates {
    BLOCK_LIST(uint32_t, start); /* 16 bits, like the steps: at the top left pixel */
    BLOCK_LIST(uint32_t, step_x);
    BLOCK_LIST(uint32_t, step_y);
    BLOCK_LIST(uint32_t, last); /* 8 bits: whole texels are clamped between 0 and this */
} BlockCoordinates;

/* The blocks that are waiting to be drawn, as a structure of arrays. */
typedef struct BlockList {
    BLOCK_LIST(uint64_t, pixels);   /* the mask of those to draw, 16 bits a row */
    BLOCK_LIST(uint32_t, position); /* its top left in the band: x | row << BLOCK_ROW_SHIFT */
    BLOCK_LIST(uint32_t, target);   /* its top left, as an offset in the band's pixels */
    BLOCK_LIST(uint32_t, source);   /* the window's top left, as an offset in the surface cache */
    BLOCK_LIST(uint32_t, window);   /* a TexelWindow */
    BLOCK_LIST(uint32_t, visible);
    BLOCK_LIST(uint32_t, shift); /* with `reciprocal`, the Divisor of 1/z at its centre */
    BLOCK_LIST(uint32_t, reciprocal);
    BLOCK_LIST(uint32_t, fog); /* the amount to fade by */
    BlockCoordinates u, v;
    int32_t count;
} BlockList;

/* Lists the tile's blocks that have any pixel, setting their `pixels` and `position`. `x` is the
 * tile's. */
KERNEL_STEP void list_blocks(BlockList *blocks, const Tile *tile, uint32_t x);

KERNEL_STEP void draw_block(const Band *band, const BlockList *blocks, int32_t index,
                            TexelWindow window);

/* Fades the pixels in `mask` of the block whose top left is at `pixels`. */
KERNEL_STEP void fade_block(uint8_t *pixels, int32_t pitch, uint64_t mask, const FadeTable *fade,
                            int32_t amount);

/* The perspective at the centre of each block. */
typedef struct BlockCentre {
    Lanes x, y;
    Divisor divisor;
    Lanes growth[2]; /* the change of 1/z for a pixel, over 1/z, with GROWTH_BITS */
} BlockCentre;

/* Where a window lies along one axis, in whole texels. */
typedef struct WindowRange {
    Lanes origin, last; /* `last` counts from `origin` */
    Lanes extent;       /* the farthest that the block goes from the origin */
} WindowRange;

/* Fills a word with copies of a number of 8 or 16 `bits`. */
KERNEL_STEP Lanes repeated(Lanes number, int bits)
{
    if (LANE_COUNT == 1)
        return number;
    number = bits == 8 ? number | number << 8 : number & 0xFFFF;
    return number | number << 16;
}

/* Finds one coordinate's start and steps for the blocks from `first`, from its u/z or v/z
 * gradient. */
KERNEL_STEP WindowRange map_coordinate(BlockCoordinates *coordinates, int32_t first,
                                       const Gradient *gradient, const BlockCentre *centre,
                                       int32_t last_texel)
{
    enum { DROPPED = TEXEL_QUOTIENT_BITS - BLOCK_FRACTION_BITS, HALF = 1 << (DROPPED - 1) };
    enum { KEPT = 6 }; /* fraction bits of the texel, so that its product with the growth fits */
    _Static_assert(GROWTH_BITS == TEXEL_QUOTIENT_BITS, "that product less KEPT bits is a step");
    const Lanes zero = lanes_splat(0);
    Lanes texel = divide(gradient_lanes(gradient, centre->x, centre->y), centre->divisor);
    Lanes step[2];
    for (int i = 0; i < 2; i++) { /* the quotient rule */
        Lanes shrinking = lanes_shift_right(
            lanes_shift_right(texel, TEXEL_QUOTIENT_BITS - KEPT) * centre->growth[i], KEPT);
        step[i] = lanes_shift_right(
            divide(lanes_splat(gradient->step[i]), centre->divisor) - shrinking + HALF, DROPPED);
    }
    Lanes start = lanes_shift_right(texel, DROPPED) - step[0] * (BLOCK_WIDTH / 2) -
                  step[1] * (BLOCK_HEIGHT / 2);
    Lanes over_row = step[0] * (BLOCK_WIDTH - 1);
    Lanes over_column = step[1] * (BLOCK_HEIGHT - 1);
    Lanes back = lanes_min(over_row, zero) + lanes_min(over_column, zero);
    Lanes low = lanes_shift_right(start + back, BLOCK_FRACTION_BITS);
    Lanes high = lanes_shift_right(start + over_row + over_column - back, BLOCK_FRACTION_BITS);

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

/* The smallest window that reaches texel `last_u` and `last_v`. */
KERNEL_STEP Lanes choose_window(Lanes last_u, Lanes last_v)
{
    if (SHORTEST_WINDOW == 0)
        return lanes_splat(WINDOW_NONE);
    Lanes narrow = WINDOW_16_BY_8 + (last_v >> 3);
    for (int window = WINDOW_16_BY_4; window >= 0; window--)
        if (window_height(window) >= SHORTEST_WINDOW)
            narrow = lanes_if_less(last_v, lanes_splat(window_height(window)), lanes_splat(window),
                                   narrow);
    Lanes window = lanes_if_less(last_u, lanes_splat(16), narrow, WINDOW_32_BY_8 + (last_v >> 3));
    return lanes_if_less(last_u >> 1 | last_v, lanes_splat(16), window, lanes_splat(WINDOW_NONE));
}

/* Any less would leave nothing of 1/z to find a depth from. */
enum { LEAST_INVERSE_Z = 1 << INVERSE_Z_DROPPED_BITS };

/* The 1/z below which a block is too steep: depth changes by over an eighth across it, and affine
 * mapping would be out by half a pixel. */
KERNEL_STEP uint32_t least_inverse_z(const VisibleSurface *visible)
{
    int64_t change = BLOCK_WIDTH * wide_abs((int32_t)visible->inverse_z.step[0]) +
                     BLOCK_HEIGHT * wide_abs((int32_t)visible->inverse_z.step[1]);
    return (uint32_t)int_clamp(wide_saturate(8 * change), LEAST_INVERSE_Z, 1 << DIVISOR_BITS);
}

/* The amount of fog on each block. Its centre may be off the surface, so its depth is clamped to
 * the surface's range. */
KERNEL_STEP Lanes fog_on_blocks(const FogTable *fog, const VisibleSurface *visible, Divisor divisor)
{
    if (!fog_reaches(fog, visible))
        return lanes_splat(0);
    if (visible->is_dome)
        return lanes_splat(fog->sky);
    Lanes depth = lanes_multiply_16(lanes_splat(visible->depth_scale), divisor.reciprocal) >>
                  (QUOTIENT_BITS - INVERSE_Z_DROPPED_BITS - divisor.shift);
    Lanes step = lanes_clamp(depth, visible->nearest, visible->farthest) >> fog->shift;
    return lanes_gather(fog->amounts, lanes_min(step, lanes_splat(FOG_STEPS - 1))) & 255;
}

KERNEL_STEP BlockCentre centre_of(const BlockList *blocks, int32_t first, const Band *band)
{
    Lanes position = lanes_load(&blocks->position[first]);
    return (BlockCentre){.x = (position & 0xFFFF) + BLOCK_WIDTH / 2,
                         .y = (position >> BLOCK_ROW_SHIFT) + (uint32_t)band->top +
                              BLOCK_HEIGHT / 2};
}

/* Division has a long latency, so it has a pass of its own, in which many are under way at once. */
KERNEL_STEP void divide_blocks(BlockList *restrict blocks, int32_t first, const Band *band,
                               const VisibleSurface *visible)
{
    const Lanes least = lanes_splat(least_inverse_z(visible));
    for (int32_t i = first, end = blocks->count; i < end; i += LANE_COUNT) {
        const BlockCentre centre = centre_of(blocks, i, band);
        Lanes inverse_z = gradient_lanes(&visible->inverse_z, centre.x, centre.y);
        Divisor divisor = divisor_of(lanes_clamp(inverse_z, LEAST_INVERSE_Z, DIVISOR_MOST));
        lanes_store(&blocks->shift[i], divisor.shift);
        lanes_store(&blocks->reciprocal[i], divisor.reciprocal);
        lanes_store(&blocks->window[i],
                    lanes_if_less(inverse_z, least, lanes_splat(WINDOW_STEEP), lanes_splat(0)));
    }
}

/* Fills in the rest of the blocks from `first` on, which all show one surface. */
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
                divide(lanes_splat(visible->inverse_z.step[axis]), centre.divisor),
                QUOTIENT_BITS - GROWTH_BITS);

        WindowRange u = map_coordinate(&blocks->u, i, &visible->texel[0], &centre,
                                       visible_last_texel(visible, 0));
        WindowRange v = map_coordinate(&blocks->v, i, &visible->texel[1], &centre,
                                       visible_last_texel(visible, 1));
        Lanes window = lanes_if_less(lanes_max(u.extent, v.extent),
                                     lanes_splat((INT16_MAX + 1) >> BLOCK_FRACTION_BITS),
                                     choose_window(u.last, v.last), lanes_splat(WINDOW_STEEP));
        lanes_store(&blocks->window[i], lanes_load(&blocks->window[i]) | window);
        lanes_store(&blocks->target[i],
                    (position & 0xFFFF) + (position >> BLOCK_ROW_SHIFT) * (uint32_t)band->pitch);
        lanes_store(&blocks->source[i],
                    (uint32_t)visible->first_texel + u.origin + v.origin * TEXEL_PITCH);
        lanes_store(&blocks->visible[i], lanes_splat(visible_index));
    }
}

/* A mask of those of the 64 numbers from `list` on that equal `value`. */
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
                     (uint16_t)blocks->position[index],
                     (int32_t)(blocks->position[index] >> BLOCK_ROW_SHIFT), blocks->pixels[index]);
}

/* Draws all the blocks of each size of window in turn. */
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

/* For a kernel that has no windows. */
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
