/* The steps that are the same for every vector width. The file that includes this defines
 * FloatLanes, and the steps that are only declared here. */
#pragma once

#include "render/kernels/loops.h"

/* A mask of the bits from `bit` up, which is 0 if `bit` is 32 or more. */
KERNEL_STEP Lanes lanes_ones_from(Lanes bit);

KERNEL_STEP bool lanes_any(Lanes lanes);

KERNEL_STEP Lanes lanes_if_less(Lanes a, Lanes b, Lanes then, Lanes otherwise)
{
    Lanes less = (Lanes)((SignedLanes)a < (SignedLanes)b);
    return (then & less) | (otherwise & ~less);
}

KERNEL_STEP FloatLanes lanes_to_float(Lanes lanes)
{
    return __builtin_convertvector((SignedLanes)lanes, FloatLanes);
}

/* Without its low bits the divisor is exact as a float, whose exponent then gives its top bit. */
KERNEL_STEP Lanes lanes_normalising_shift(Lanes divisor)
{
    enum { MANTISSA_BITS = 23, EXPONENT_BIAS = 127, DROPPED = DIVISOR_BITS - (MANTISSA_BITS + 1) };
    return EXPONENT_BIAS + DIVISOR_BITS - DROPPED -
           ((Lanes)lanes_to_float(divisor >> DROPPED) >> MANTISSA_BITS);
}

/* Both floats are exact, and rounding their quotient cannot take it below a whole number. So the
 * whole part is right, or 1 too many, in which case its product reaches 2^31. */
KERNEL_STEP Lanes lanes_reciprocal(Lanes shifted_divisor)
{
    Lanes divisor = shifted_divisor >> DIVISOR_DROPPED_BITS;
    Lanes quotient =
        (Lanes) __builtin_convertvector(0x1p31F / lanes_to_float(divisor), SignedLanes);
    return quotient - (quotient * divisor >> 31);
}

KERNEL_STEP Lanes lanes_multiply_16(Lanes number, Lanes factor)
{
    return lanes_shift_right(number, 16) * factor + ((number & 0xFFFF) * factor >> 16);
}

KERNEL_STEP void trace_edge(int32_t *by_row, const ScanEdge *edge)
{
    const Lanes stride = lanes_splat((uint32_t)edge->slope * LANE_COUNT);
    Lanes x = (uint32_t)edge->x + (uint32_t)edge->slope * lanes_iota();
    for (int32_t row = edge->row, end = edge->end_row; row < end; row += LANE_COUNT, x += stride)
        lanes_store((uint32_t *)by_row + row, lanes_shift_right(x, 16));
}

/* Each lane is a row, counting from `row`. This zeroes those outside `first_row` to `end_row` -
 * 1. */
KERNEL_STEP Lanes only_rows(Lanes lanes, int row, int32_t first_row, int32_t end_row)
{
    return lanes &
           (Lanes)(lanes_iota() + (uint32_t)(row - first_row) < (uint32_t)(end_row - first_row));
}

KERNEL_STEP SliceBounds measure_slice(BandSlice slice)
{
    enum { FAR_RIGHT = 2 * FRAME_SIZE_LIMIT };
    Lanes leftward = lanes_splat(0);
    Lanes rightward = lanes_splat(0);
    for (int row = 0; row < BAND_HEIGHT; row += LANE_COUNT) {
        Lanes starts = FAR_RIGHT - lanes_load((const uint32_t *)slice.left + row);
        Lanes ends = lanes_load((const uint32_t *)slice.right + row);
        leftward = lanes_max(leftward, only_rows(starts, row, slice.first_row, slice.end_row));
        rightward = lanes_max(rightward, only_rows(ends, row, slice.first_row, slice.end_row));
    }
    return (SliceBounds){.outer_left = FAR_RIGHT - lanes_reduce_max(leftward),
                         .outer_right = lanes_reduce_max(rightward)};
}

KERNEL_STEP bool take_pixels(Tile *open, Tile *taken, BandSlice slice, SliceBounds bounds,
                             int32_t x)
{
    (void)bounds;
    Lanes any = lanes_splat(0);
    for (int row = 0; row < BAND_HEIGHT; row += LANE_COUNT) {
        Lanes left = lanes_load((const uint32_t *)slice.left + row) - (uint32_t)x;
        Lanes right = lanes_load((const uint32_t *)slice.right + row) - (uint32_t)x;
        Lanes polygon = lanes_ones_from(lanes_max(left, lanes_splat(0))) &
                        ~lanes_ones_from(lanes_max(right, lanes_splat(0)));
        Lanes before = lanes_load(&open->rows[row]);
        Lanes pixels = only_rows(before & polygon, row, slice.first_row, slice.end_row);
        lanes_store(&open->rows[row], before ^ pixels);
        lanes_store(&taken->rows[row], pixels);
        any |= pixels;
    }
    return lanes_any(any);
}

KERNEL_STEP bool tile_has(const Tile *tile, uint32_t columns, int32_t first_row, int32_t end_row)
{
    Lanes any = lanes_splat(0);
    for (int row = 0; row < BAND_HEIGHT; row += LANE_COUNT)
        any |= only_rows(lanes_load(&tile->rows[row]) & columns, row, first_row, end_row);
    return lanes_any(any);
}

KERNEL_STEP bool tile_is_empty(const Tile *tile)
{
    return !tile_has(tile, ~0U, 0, BAND_HEIGHT);
}
