/* Arithmetic on a vector of numbers, of whatever width a kernel has.
 *
 * The file that includes this first defines LANE_COUNT, and Lanes and SignedLanes as that many
 * 32-bit numbers. After it, it defines the steps that are only declared here. */
#pragma once

#include "render/kernels/kernel.h"

KERNEL_STEP Lanes lanes_least(Lanes a, Lanes b); /* as signed numbers, like the next two */
KERNEL_STEP Lanes lanes_most(Lanes a, Lanes b);
KERNEL_STEP Lanes lanes_if_less(Lanes a, Lanes b, Lanes then, Lanes otherwise);

KERNEL_STEP int32_t lanes_greatest(Lanes lanes);

/* A bit for each lane. */
KERNEL_STEP uint32_t lanes_equal(Lanes a, Lanes b);

/* For nearness from 2^10 to 2^30: the shift and the reciprocal that sight.h defines. */
KERNEL_STEP Lanes lanes_spare_bits(Lanes nearness);
KERNEL_STEP Lanes lanes_reciprocal(Lanes shifted_nearness);

/* A signed number times a 16-bit one, over 2^16, rounded down. */
KERNEL_STEP Lanes lanes_scale(Lanes number, Lanes factor);

KERNEL_STEP Lanes lanes_counting(void); /* 0, 1, 2 and so on */
KERNEL_STEP Lanes lanes_load_bytes(const uint8_t *from);
KERNEL_STEP void lanes_store_bytes(uint8_t *to, Lanes lanes); /* the low byte of each */

/* Stores the lanes in which `outside` is not negative. */
KERNEL_STEP void lanes_store_unless(uint32_t *to, Lanes lanes, Lanes outside);

/* `table[index]`, for indices under LANE_COUNT. */
KERNEL_STEP Lanes lanes_pick(const uint32_t *table, Lanes index);

/* Only the low byte of each lane is wanted, but up to 3 more may be read. */
KERNEL_STEP Lanes lanes_fetch(const uint8_t *table, Lanes index);

/* The blue, green and red of the palette entries that some bytes name. */
KERNEL_STEP void lanes_colours(const Palette *palette, const uint8_t *from, Lanes channels[3]);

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

KERNEL_STEP Lanes lanes_clamp(Lanes lanes, uint32_t low, uint32_t high)
{
    return lanes_least(lanes_most(lanes, lanes_of(low)), lanes_of(high));
}

KERNEL_STEP Lanes ramp_lanes(const Ramp *ramp, Lanes x, Lanes y)
{
    return ramp->origin + ramp->step[0] * x + ramp->step[1] * y;
}

/* What dividing by a nearness takes, as sight.h defines it. */
typedef struct Divisor {
    Lanes spare, reciprocal;
} Divisor;

/* For a nearness from 2^10 to 2^30 - 1. */
KERNEL_STEP Divisor divisor_of(Lanes nearness)
{
    Lanes spare = lanes_spare_bits(nearness);
    return (Divisor){spare, lanes_reciprocal(nearness << spare)};
}

/* The quotient has 30 fraction bits, or 20 if the dividend is a texel ramp's. */
KERNEL_STEP Lanes divide(Lanes dividend, Divisor divisor)
{
    return lanes_scale(dividend << divisor.spare, divisor.reciprocal);
}
