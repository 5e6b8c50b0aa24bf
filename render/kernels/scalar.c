/* The kernel for any CPU, and the definition of what the others must draw. */
#include <stdint.h>

enum { LANE_COUNT = 1 };
typedef uint32_t Lanes;
typedef int32_t SignedLanes;

#include "render/kernels/blending.h"
#include "render/kernels/blocks.h"
#include "render/kernels/covering.h"
#include "render/kernels/lighting.h"
#include "render/kernels/plain.h"
#include "render/kernels/resolving.h"
#include "render/kernels/triangles.h"
#include "render/kernels/vertices.h"

KERNEL_STEP void trace_edge(int32_t *by_row, const Edge *edge)
{
    edge_trace(by_row, edge);
}

KERNEL_STEP void measure_side(const int32_t *row, const int32_t *end, int32_t *least, int32_t *most)
{
    *least = *most = end[-1];
    do {
        if (__builtin_expect(*row < *least, 0))
            *least = *row;
        else if (__builtin_expect(*row > *most, 0))
            *most = *row;
    } while (++row != end);
}

KERNEL_STEP Bounds measure_slice(Slice slice)
{
    Bounds bounds;
    measure_side(slice.left + slice.first_row, slice.left + slice.end_row, &bounds.outer_left,
                 &bounds.inner_left);
    measure_side(slice.right + slice.first_row, slice.right + slice.end_row, &bounds.inner_right,
                 &bounds.outer_right);
    return bounds;
}

/* All the bits from `bit` up, which may be outside the word. */
KERNEL_STEP uint32_t ones_from(int32_t bit)
{
    return (uint32_t)bit < 32 ? ~0U << bit : (uint32_t)(bit >> 31);
}

/* A side that does not cross the tile needs no mask. */
KERNEL_STEP bool take_rows(Tile *open, Tile *taken, Slice slice, int32_t x, bool has_left,
                           bool has_right)
{
    uint32_t any = 0;
    for (int32_t row = slice.first_row; row < slice.end_row; row++) {
        uint32_t pixels = open->rows[row];
        if (has_left)
            pixels &= ones_from(slice.left[row] - x);
        if (has_right)
            pixels &= ~ones_from(slice.right[row] - x);
        open->rows[row] ^= pixels;
        taken->rows[row] = pixels;
        any |= pixels;
    }
    return any;
}

KERNEL_STEP bool take_pixels(Tile *open, Tile *taken, Slice slice, Bounds bounds, int32_t x)
{
    const bool has_left = x < bounds.inner_left;
    const bool has_right = x + TILE_WIDTH > bounds.inner_right;
    *taken = (Tile){0};
    if (has_left || has_right)
        return take_rows(open, taken, slice, x, has_left, has_right);
    return take_rows(open, taken, slice, x, false, false);
}

KERNEL_STEP bool tile_is_empty(const Tile *tile)
{
    if (tile->rows[0] | tile->rows[BAND_HEIGHT - 1])
        return false;
    uint32_t any = 0;
#pragma GCC unroll 16
    for (int row = 1; row < BAND_HEIGHT - 1; row++)
        any |= tile->rows[row];
    return !any;
}

KERNEL_STEP bool tile_has(const Tile *tile, uint32_t columns, int32_t first_row, int32_t end_row)
{
    for (int32_t row = first_row; row < end_row; row++)
        if (tile->rows[row] & columns)
            return true;
    return false;
}

KERNEL_STEP Lanes lanes_least(Lanes a, Lanes b)
{
    return (Lanes)int_min((int32_t)a, (int32_t)b);
}

KERNEL_STEP Lanes lanes_most(Lanes a, Lanes b)
{
    return (Lanes)int_max((int32_t)a, (int32_t)b);
}

KERNEL_STEP Lanes lanes_if_less(Lanes a, Lanes b, Lanes then, Lanes otherwise)
{
    return (int32_t)a < (int32_t)b ? then : otherwise;
}

KERNEL_STEP uint32_t lanes_equal(Lanes a, Lanes b)
{
    return a == b;
}

KERNEL_STEP Lanes lanes_spare_bits(Lanes nearness)
{
    return (Lanes)__builtin_clz(nearness) - 1;
}

KERNEL_STEP Lanes lanes_reciprocal(Lanes shifted_nearness)
{
    return nearness_reciprocal(shifted_nearness);
}

KERNEL_STEP Lanes lanes_scale(Lanes number, Lanes factor)
{
    return (Lanes)fixed_multiply((int32_t)number, (int32_t)factor, 16);
}

KERNEL_STEP Lanes lanes_counting(void)
{
    return 0;
}

KERNEL_STEP Lanes lanes_load_bytes(const uint8_t *from)
{
    return *from;
}

KERNEL_STEP void lanes_store_bytes(uint8_t *to, Lanes lanes)
{
    *to = (uint8_t)lanes;
}

KERNEL_STEP void lanes_store_unless(uint32_t *to, Lanes lanes, Lanes outside)
{
    if ((int32_t)outside >= 0)
        *to = lanes;
}

KERNEL_STEP Lanes lanes_pick(const uint32_t *table, Lanes index)
{
    (void)index; /* it can only be 0 */
    return *table;
}

KERNEL_STEP Lanes lanes_fetch(const uint8_t *table, Lanes index)
{
    return table[index];
}

KERNEL_STEP void lanes_colours(const Palette *palette, Lanes index, Lanes channels[3])
{
    for (int c = 0; c < 3; c++)
        channels[c] = palette->planes[c][index];
}

KERNEL_STEP void list_blocks(Blocks *blocks, const Tile *tile, uint32_t x)
{
    for (int32_t row = 0; row < BAND_HEIGHT; row += BLOCK_HEIGHT)
        for (int32_t left = 0; left < TILE_WIDTH; left += BLOCK_WIDTH)
            plain_list_block(blocks, tile_block(tile, left, row), x + (uint32_t)left,
                             (uint32_t)row);
}

/* A pair of coordinates, in a form in which sums of pairs are pairs of sums. */
KERNEL_STEP uint32_t summable(uint32_t pair)
{
    return pair - ((pair & 0x8000) << 1);
}

KERNEL_STEP int32_t clamped_texel(int16_t coordinate, uint32_t last)
{
    return int_clamp(coordinate >> BLOCK_FRACTION_BITS, 0, (int32_t)last);
}

/* Whether a summable pair is in the window. `beyond` has the highest coordinates allowed. */
KERNEL_STEP bool needs_no_clamp(uint32_t at, uint32_t beyond)
{
    return !((at | (beyond - at)) & 0x80008000U);
}

/* For a summable pair that needs no clamp. */
KERNEL_STEP void draw_row(uint8_t *row, const uint8_t *texels, uint32_t at, uint32_t step)
{
    const uint32_t end = at + (BLOCK_WIDTH - 1) * step;
    if ((at ^ end) >> (16 + BLOCK_FRACTION_BITS) == 0) { /* it stays on one row of texels */
        const uint8_t *line = texels + (size_t)(at >> (16 + BLOCK_FRACTION_BITS)) * TEXEL_PITCH;
        at = (uint16_t)at;
        step = (uint32_t)(int16_t)step;
#pragma GCC unroll 16
        for (int i = 0; i < BLOCK_WIDTH; i++, at += step)
            row[i] = line[at >> BLOCK_FRACTION_BITS];
        return;
    }
#pragma GCC unroll 16
    for (int i = 0; i < BLOCK_WIDTH; i++, at += step)
        row[i] = texels[(at & 0xFE00FE00) * (TEXEL_PITCH + 1) >> 17];
}

static void draw_any_block(const Band *band, const Blocks *blocks, int32_t index)
{
    const uint8_t *texels = band->texels + blocks->source[index];
    const uint32_t last = blocks->last[index];
    const uint32_t beyond = last << BLOCK_FRACTION_BITS | 0x01FF01FF;
    const uint32_t step = summable(blocks->step_x[index]);
    uint32_t start = summable(blocks->start[index]);
    uint8_t *row = band->pixels + blocks->target[index];
    const uint32_t fall = summable(blocks->step_y[index]);
    const uint32_t across = (BLOCK_WIDTH - 1) * step;
    const uint32_t down = (BLOCK_HEIGHT - 1) * fall;
    if (blocks->pixels[index] == UINT64_MAX &&
        needs_no_clamp(start, beyond) & needs_no_clamp(start + across, beyond) &
            needs_no_clamp(start + down, beyond) & needs_no_clamp(start + across + down, beyond)) {
        for (int i = 0; i < BLOCK_HEIGHT; i++, start += fall, row += band->pitch)
            draw_row(row, texels, start, step);
        return;
    }
    for (uint64_t pixels = blocks->pixels[index]; pixels; pixels >>= BLOCK_WIDTH) {
        uint32_t bits = pixels & 0xFFFF;
        if (bits == 0xFFFF && needs_no_clamp(start, beyond) &&
            needs_no_clamp(start + (BLOCK_WIDTH - 1) * step, beyond)) {
            draw_row(row, texels, start, step);
            bits = 0;
        }
        for (; bits; bits &= bits - 1) {
            int i = __builtin_ctz(bits);
            uint32_t at = start + (uint32_t)i * step;
            row[i] =
                texels[clamped_texel((int16_t)at, last & 0xFFFF) +
                       clamped_texel((int16_t)((at + 0x8000) >> 16), last >> 16) * TEXEL_PITCH];
        }
        start += fall;
        row += band->pitch;
    }
}

KERNEL_STEP void draw_block(const Band *band, const Blocks *blocks, int32_t index, Window window)
{
    (void)window;
    draw_any_block(band, blocks, index);
}

static void convert(const Palette *palette, const Frame *pixels, const Canvas *canvas)
{
    for (int32_t y = 0; y < pixels->height; y++)
        plain_convert_row(palette, pixels->pixels + y * pixels->pitch,
                          canvas->pixels + y * canvas->pitch, pixels->width);
}

const Kernel kernel_scalar = {any_open,      cover_shape,          light_texels,
                              draw_blocks,   blend_tile,           plain_fade_block,
                              convert,       transform_vertices,   glow_vertices,
                              draw_triangle, draw_plain_triangles, fill_depth,
                              resolve_tile};
