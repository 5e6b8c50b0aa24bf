/* The kernel for any CPU, and the definition of what the others must draw. */
#include <stdint.h>

enum { LANE_COUNT = 1, SHORTEST_WINDOW = 0 };
typedef uint32_t Lanes;
typedef int32_t SignedLanes;

#include "render/kernels/loops.h"
#include "render/kernels/portable_steps.h"

KERNEL_STEP void trace_edge(int32_t *by_row, const ScanEdge *edge)
{
    const uint32_t slope = (uint32_t)edge->slope;
    uint32_t x = (uint32_t)edge->x;
    for (int32_t *row = by_row + edge->row, *end = by_row + edge->end_row; row < end;
         row++, x += slope)
        *row = (int32_t)x >> 16;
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

KERNEL_STEP SliceBounds measure_slice(BandSlice slice)
{
    SliceBounds bounds;
    measure_side(slice.left + slice.first_row, slice.left + slice.end_row, &bounds.outer_left,
                 &bounds.inner_left);
    measure_side(slice.right + slice.first_row, slice.right + slice.end_row, &bounds.inner_right,
                 &bounds.outer_right);
    return bounds;
}

/* A mask of the bits from `bit` up. `bit` may be negative, or past the word. */
KERNEL_STEP uint32_t ones_from(int32_t bit)
{
    return (uint32_t)bit < 32 ? ~0U << bit : (uint32_t)(bit >> 31);
}

/* A side of the polygon that does not cross the tile needs no mask. */
KERNEL_STEP bool take_rows(Tile *open, Tile *taken, BandSlice slice, int32_t x, bool has_left,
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

KERNEL_STEP bool take_pixels(Tile *open, Tile *taken, BandSlice slice, SliceBounds bounds,
                             int32_t x)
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

KERNEL_STEP Lanes lanes_min(Lanes a, Lanes b)
{
    return (Lanes)int_min((int32_t)a, (int32_t)b);
}

KERNEL_STEP Lanes lanes_max(Lanes a, Lanes b)
{
    return (Lanes)int_max((int32_t)a, (int32_t)b);
}

KERNEL_STEP Lanes lanes_if_less(Lanes a, Lanes b, Lanes then, Lanes otherwise)
{
    return (int32_t)a < (int32_t)b ? then : otherwise;
}

KERNEL_STEP int32_t lanes_reduce_max(Lanes lanes)
{
    return (int32_t)lanes;
}

KERNEL_STEP uint32_t lanes_equal(Lanes a, Lanes b)
{
    return a == b;
}

KERNEL_STEP Lanes lanes_normalising_shift(Lanes divisor)
{
    return (Lanes)__builtin_clz(divisor) - 1;
}

KERNEL_STEP Lanes lanes_reciprocal(Lanes shifted_divisor)
{
    return divisor_reciprocal(shifted_divisor);
}

KERNEL_STEP Lanes lanes_multiply_16(Lanes number, Lanes factor)
{
    return (Lanes)fixed_multiply((int32_t)number, (int32_t)factor, 16);
}

KERNEL_STEP Lanes lanes_iota(void)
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

KERNEL_STEP Lanes lanes_permute(const uint32_t *table, Lanes index)
{
    (void)index; /* it can only be 0 */
    return *table;
}

KERNEL_STEP Lanes lanes_gather(const uint8_t *table, Lanes index)
{
    return table[index];
}

KERNEL_STEP void lanes_colours(const Palette *palette, const uint8_t *from, Lanes channels[3])
{
    for (int c = 0; c < 3; c++)
        channels[c] = palette->planes[c][*from];
}

KERNEL_STEP void list_blocks(BlockList *blocks, const Tile *tile, uint32_t x)
{
    portable_list_tile(blocks, tile, x);
}

KERNEL_STEP int16_t texel_at(const BlockCoordinates *coordinates, int32_t index, int16_t x,
                             int16_t y)
{
    const int16_t last = (int16_t)coordinates->last[index];
    int16_t at =
        (int16_t)((int16_t)coordinates->start[index] + x * (int16_t)coordinates->step_x[index] +
                  y * (int16_t)coordinates->step_y[index]);
    at = (int16_t)(at >> BLOCK_FRACTION_BITS);
    at = (int16_t)(at < 0 ? 0 : at);
    return (int16_t)(at < last ? at : last);
}

/* The offsets come first, in a loop of 16-bit sums with no branch, which a compiler can
 * vectorise. */
KERNEL_STEP void draw_clamped(uint8_t *row, int32_t pitch, const uint8_t *texels,
                              const BlockList *blocks, int32_t index)
{
    uint16_t offsets[BLOCK_HEIGHT][BLOCK_WIDTH];
#pragma GCC unroll 1
    for (int16_t x = 0; x < (int16_t)BLOCK_WIDTH; x++)
        for (int16_t y = 0; y < (int16_t)BLOCK_HEIGHT; y++)
            offsets[y][x] = (uint16_t)(texel_at(&blocks->u, index, x, y) +
                                       texel_at(&blocks->v, index, x, y) * TEXEL_PITCH);
#pragma GCC unroll 1
    for (int y = 0; y < BLOCK_HEIGHT; y++, row += pitch)
#pragma GCC unroll 16
        for (int x = 0; x < BLOCK_WIDTH; x++)
            row[x] = texels[offsets[y][x]];
}

KERNEL_STEP bool needs_no_clamp(const BlockCoordinates *coordinates, int32_t index)
{
    const uint32_t over_row = coordinates->step_x[index] * (BLOCK_WIDTH - 1);
    const uint32_t over_column = coordinates->step_y[index] * (BLOCK_HEIGHT - 1);
    const uint32_t start = coordinates->start[index];
    const uint32_t end = (coordinates->last[index] + 1) << BLOCK_FRACTION_BITS;
    return start < end && start + over_row < end && start + over_column < end &&
           start + over_row + over_column < end;
}

/* u and v step in the two halves of one word, and one product brings their whole parts together as
 * an offset. */
KERNEL_STEP void draw_unclamped(uint8_t *row, int32_t pitch, const uint8_t *texels,
                                const BlockList *blocks, int32_t index)
{
    enum { TO_OFFSET = 8 + BLOCK_FRACTION_BITS };
    const uint32_t whole_parts = (0x10000U - (1 << BLOCK_FRACTION_BITS)) * 0x10001;
    const uint32_t step = blocks->u.step_x[index] + (blocks->v.step_x[index] << 16);
    const uint32_t row_step = blocks->u.step_y[index] + (blocks->v.step_y[index] << 16);
    uint32_t start = blocks->u.start[index] + (blocks->v.start[index] << 16);
    for (int y = 0; y < BLOCK_HEIGHT; y++, row += pitch, start += row_step) {
        uint32_t at = start;
#pragma GCC unroll 16
        for (int x = 0; x < BLOCK_WIDTH; x++, at += step)
            row[x] = texels[(at & whole_parts) * (TEXEL_PITCH + 1) >> TO_OFFSET];
    }
}

/* Widens each of the low four bits to a byte of ones or zeros. */
KERNEL_STEP uint32_t four_bytes(uint32_t bits)
{
    return ((bits & 15) * 0x00204081 & 0x01010101) * 255;
}

KERNEL_STEP void store_block(uint8_t *pixels, int32_t pitch, uint64_t mask,
                             uint8_t block[BLOCK_HEIGHT][BLOCK_WIDTH])
{
    for (int row = 0; row < BLOCK_HEIGHT; row++, pixels += pitch, mask >>= BLOCK_WIDTH) {
        for (int x = 0; x < BLOCK_WIDTH; x += 4) {
            uint32_t before, own;
            __builtin_memcpy(&before, pixels + x, sizeof before);
            __builtin_memcpy(&own, &block[row][x], sizeof own);
            before ^= (before ^ own) & four_bytes((uint32_t)mask >> x);
            __builtin_memcpy(pixels + x, &before, sizeof before);
        }
    }
}

KERNEL_STEP void draw_block(const Band *band, const BlockList *blocks, int32_t index,
                            TexelWindow window)
{
    (void)window;
    const uint8_t *texels = band->texels + blocks->source[index];
    const uint64_t mask = blocks->pixels[index];
    uint8_t *const pixels = band->pixels + blocks->target[index];
    uint8_t part[BLOCK_HEIGHT][BLOCK_WIDTH];
    uint8_t *row = mask == UINT64_MAX ? pixels : part[0];
    const int32_t pitch = mask == UINT64_MAX ? band->pitch : BLOCK_WIDTH;
    if (!IS_64_BIT && needs_no_clamp(&blocks->u, index) && needs_no_clamp(&blocks->v, index))
        draw_unclamped(row, pitch, texels, blocks, index);
    else
        draw_clamped(row, pitch, texels, blocks, index);
    if (mask != UINT64_MAX)
        store_block(pixels, band->pitch, mask, part);
}

KERNEL_STEP void fade_block(uint8_t *pixels, int32_t pitch, uint64_t mask, const FadeTable *fade,
                            int32_t amount)
{
    portable_fade_block(pixels, pitch, mask, fade, amount);
}

const Kernel kernel_scalar = {SHARED_LOOPS, .convert = portable_convert,
                              .converts_pairs = IS_64_BIT};
