/* Arithmetic on a vector of numbers, of whatever width a kernel has.
 *
 * The file that includes this first defines LANE_COUNT, and Lanes and SignedLanes as that many
 * 32-bit numbers. After it, it defines the steps that are only declared here. */
#pragma once

#include "render/kernels/kernel.h"

KERNEL_STEP Lanes lanes_min(Lanes a, Lanes b); /* as signed numbers, like the next two */
KERNEL_STEP Lanes lanes_max(Lanes a, Lanes b);
KERNEL_STEP Lanes lanes_if_less(Lanes a, Lanes b, Lanes then, Lanes otherwise);

KERNEL_STEP int32_t lanes_reduce_max(Lanes lanes);

/* A bit for each lane. */
KERNEL_STEP uint32_t lanes_equal(Lanes a, Lanes b);

/* For nearness from 2^10 to 2^30: the shift and the reciprocal that sight.h defines. */
KERNEL_STEP Lanes lanes_normalising_shift(Lanes inverse_z);
KERNEL_STEP Lanes lanes_reciprocal(Lanes shifted_inverse_z);

/* A signed number times a 16-bit one, over 2^16, rounded down. */
KERNEL_STEP Lanes lanes_multiply_16(Lanes number, Lanes factor);

KERNEL_STEP Lanes lanes_iota(void); /* 0, 1, 2 and so on */
KERNEL_STEP Lanes lanes_load_bytes(const uint8_t *from);
KERNEL_STEP void lanes_store_bytes(uint8_t *to, Lanes lanes); /* the low byte of each */

/* Stores the lanes in which `outside` is not negative. */
KERNEL_STEP void lanes_store_unless(uint32_t *to, Lanes lanes, Lanes outside);

/* `table[index]`, for indices under LANE_COUNT. */
KERNEL_STEP Lanes lanes_permute(const uint32_t *table, Lanes index);

/* Only the low byte of each lane is wanted, but up to 3 more may be read. */
KERNEL_STEP Lanes lanes_gather(const uint8_t *table, Lanes index);

/* The blue, green and red of the palette entries that some bytes name. */
KERNEL_STEP void lanes_colours(const Palette *palette, const uint8_t *from, Lanes channels[3]);

KERNEL_STEP Lanes lanes_splat(uint32_t value)
{
    return (Lanes){0} + value;
}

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

/* What dividing by a nearness takes, as sight.h defines it. */
typedef struct Divisor {
    Lanes shift, reciprocal;
} Divisor;

/* For a nearness from 2^10 to 2^30 - 1. */
KERNEL_STEP Divisor divisor_of(Lanes inverse_z)
{
    Lanes shift = lanes_normalising_shift(inverse_z);
    return (Divisor){shift, lanes_reciprocal(inverse_z << shift)};
}

/* The quotient has 30 fraction bits, or 20 if the dividend is a texel ramp's. */
KERNEL_STEP Lanes divide(Lanes dividend, Divisor divisor)
{
    return lanes_multiply_16(dividend << divisor.shift, divisor.reciprocal);
}
