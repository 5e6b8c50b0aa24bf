#include "data/math/fixed.h"

int32_t fixed_divide(int32_t a, int32_t b, int bits)
{
    if (b == 0)
        return a < 0 ? -INT32_MAX : INT32_MAX;
    return wide_saturate(a * ((int64_t)1 << bits) / b);
}

uint32_t wide_square_root(uint64_t square)
{
    uint32_t root = 0;
    for (uint32_t bit = (uint32_t)1 << 31; bit; bit >>= 1)
        if ((uint64_t)(root | bit) * (root | bit) <= square)
            root |= bit;
    return root;
}

/* The Taylor series in Horner's form: x (1 - x^2/(2*3) (1 - x^2/(4*5) (...))). */
static Fixed30 first_quadrant_sine(Fixed16 degrees)
{
    enum { FACTOR_BITS = 38 };
    const int64_t radians_a_degree = 4797524517; /* with FACTOR_BITS fraction bits */
    if (degrees == FIXED16(90))
        return FIXED30_ONE;
    Fixed30 x = (Fixed30)((degrees * radians_a_degree) >> (16 + FACTOR_BITS - 30));
    uint32_t square = (uint32_t)(((int64_t)x * x) >> 30);
    Fixed30 series = FIXED30_ONE;
    for (uint32_t n = 14; n > 0; n -= 2)
        series = FIXED30_ONE - fixed_multiply((Fixed30)(square / (n * (n + 1))), series, 30);
    return int_min(fixed_multiply(x, series, 30), FIXED30_ONE);
}

Fixed30 fixed_sine(Fixed16 degrees)
{
    Fixed16 turn = degrees % FIXED16(360);
    if (turn < 0)
        turn += FIXED16(360);
    Fixed16 half = turn % FIXED16(180);
    Fixed30 sine = first_quadrant_sine(int_min(half, FIXED16(180) - half));
    return turn < FIXED16(180) ? sine : -sine;
}

Fixed30 fixed_cosine(Fixed16 degrees)
{
    return fixed_sine(degrees % FIXED16(360) + FIXED16(90));
}
