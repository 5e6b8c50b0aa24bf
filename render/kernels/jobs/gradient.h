/* Screen-space gradients, and the perspective divide that turns them into texel coordinates. */
#pragma once

#include <stdint.h>

#include "data/base/assert.h"

/* A value that is linear across the screen. Its sums wrap, so it is right at every pixel where the
 * true value fits in 32 bits. */
typedef struct Gradient {
    uint32_t origin;  /* the value at pixel (0, 0) */
    uint32_t step[2]; /* the change for each pixel to the right, and each pixel down */
} Gradient;

static inline uint32_t gradient_at(const Gradient *gradient, int32_t x, int32_t y)
{
    return gradient->origin + gradient->step[0] * (uint32_t)x + gradient->step[1] * (uint32_t)y;
}

/* Kernels divide by multiplying. The divisor and the dividend are both shifted left until bit
 * DIVISOR_BITS of the divisor is set, and the dividend is multiplied by the reciprocal of the
 * divisor's top 16 bits. Every kernel must get the very same bits. */
enum {
    DIVISOR_BITS = 30,
    DIVISOR_LEAST = 1 << 10,
    DIVISOR_MOST = (1 << DIVISOR_BITS) - 1,
    DIVISOR_DROPPED_BITS = 15, /* the low bits of a shifted divisor that are ignored */
    RECIPROCAL_BITS = 16,
    QUOTIENT_BITS = 30, /* the fraction bits of a quotient */
};

static inline uint32_t divisor_reciprocal(uint32_t shifted_divisor)
{
    ASSERT(shifted_divisor >> DIVISOR_BITS == 1);
    return INT32_MAX / (shifted_divisor >> DIVISOR_DROPPED_BITS);
}
