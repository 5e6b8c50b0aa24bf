/* SIMD arithmetic on a vector of 32-bit lanes, of whatever width a kernel has.
 *
 * The file that includes this first defines LANE_COUNT, and Lanes and SignedLanes as that many
 * numbers. Afterward it defines the steps that are only declared here. */
#pragma once

#include "render/kernels/kernel.h"

/* These four compare lanes as signed numbers. */
KERNEL_STEP Lanes lanes_min(Lanes a, Lanes b);
KERNEL_STEP Lanes lanes_max(Lanes a, Lanes b);
KERNEL_STEP Lanes lanes_if_less(Lanes a, Lanes b, Lanes then, Lanes otherwise);
KERNEL_STEP int32_t lanes_reduce_max(Lanes lanes);

/* A mask with a bit for each lane in which the two are equal. */
KERNEL_STEP uint32_t lanes_equal(Lanes a, Lanes b);

/* The shift and the reciprocal that jobs/gradient.h defines for a divisor. */
KERNEL_STEP Lanes lanes_normalising_shift(Lanes divisor);
KERNEL_STEP Lanes lanes_reciprocal(Lanes shifted_divisor);

/* A signed number times an unsigned 16-bit factor, shifted right by 16. */
KERNEL_STEP Lanes lanes_multiply_16(Lanes number, Lanes factor);

KERNEL_STEP Lanes lanes_iota(void); /* 0, 1, 2 and so on */
KERNEL_STEP Lanes lanes_load_bytes(const uint8_t *from);
KERNEL_STEP void lanes_store_bytes(uint8_t *to, Lanes lanes); /* the low byte of each */

/* Stores the lanes in which `outside` is not negative. */
KERNEL_STEP void lanes_store_unless(uint32_t *to, Lanes lanes, Lanes outside);

/* `table[index]`, for indices under LANE_COUNT. */
KERNEL_STEP Lanes lanes_permute(const uint32_t *table, Lanes index);

/* `table[index]` in the low byte of each lane. The other bytes are junk, and up to 3 bytes past an
 * entry may be read. */
KERNEL_STEP Lanes lanes_gather(const uint8_t *table, Lanes index);

/* The blue, green and red of the palette entries that LANE_COUNT bytes name. */
KERNEL_STEP void lanes_colours(const Palette *palette, const uint8_t *from, Lanes channels[3]);

KERNEL_STEP Lanes lanes_splat(uint32_t value)
{
    return (Lanes){0} + value;
}

/* An arithmetic shift, which keeps the sign. */
KERNEL_STEP Lanes lanes_shift_right(Lanes lanes, int bits)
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

KERNEL_STEP Lanes lanes_clamp(Lanes lanes, uint32_t low, uint32_t high)
{
    return lanes_min(lanes_max(lanes, lanes_splat(low)), lanes_splat(high));
}

KERNEL_STEP Lanes gradient_lanes(const Gradient *gradient, Lanes x, Lanes y)
{
    return gradient->origin + gradient->step[0] * x + gradient->step[1] * y;
}

/* A number that is ready to be divided by, as jobs/gradient.h defines. */
typedef struct Divisor {
    Lanes shift, reciprocal;
} Divisor;

/* `reciprocal << shift` is 1 / the number, with this many fraction bits. */
enum { INVERSE_BITS = QUOTIENT_BITS + RECIPROCAL_BITS };

/* The number is from DIVISOR_LEAST to DIVISOR_MOST. */
KERNEL_STEP Divisor divisor_of(Lanes number)
{
    Lanes shift = lanes_normalising_shift(number);
    return (Divisor){shift, lanes_reciprocal(number << shift)};
}

/* The quotient has QUOTIENT_BITS fraction bits. */
KERNEL_STEP Lanes divide(Lanes dividend, Divisor divisor)
{
    return lanes_multiply_16(dividend << divisor.shift, divisor.reciprocal);
}
