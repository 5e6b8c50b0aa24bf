/* Fixed-point numbers. A type's name gives its fraction bits; products are taken in 64 bits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef int32_t Fixed16; /* 16.16: positions, lengths, degrees, seconds, proportions */
typedef int32_t Fixed24; /* 8.24: matrix entries and texture axes */
typedef int32_t Fixed30; /* 2.30: unit vectors, sines and cosines */

#define FIXED16_ONE ((Fixed16)1 << 16)
#define FIXED24_ONE ((Fixed24)1 << 24)
#define FIXED30_ONE ((Fixed30)1 << 30)

/* For constants and whole numbers only: the core does no floating point at run time. */
#define FIXED16(number) ((Fixed16)(FIXED16_ONE * (number)))

/* Conversions between Fixed16 and Fixed24. Dropping bits rounds down. */
static inline Fixed16 fixed16_of_24(Fixed24 number)
{
    return number >> (24 - 16);
}

static inline Fixed24 fixed24_of_16(Fixed16 number)
{
    return number * (FIXED24_ONE / FIXED16_ONE);
}

static inline int32_t int_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t int_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t int_clamp(int32_t value, int32_t low, int32_t high)
{
    return int_min(int_max(value, low), high);
}

static inline int32_t int_abs(int32_t value)
{
    return value < 0 ? -value : value;
}

static inline int64_t wide_abs(int64_t value)
{
    return value < 0 ? -value : value;
}

/* Narrows to 32 bits. It saturates at +-INT32_MAX, so that the result can always be negated. */
static inline int32_t wide_saturate(int64_t value)
{
    if (__builtin_expect(value != (int32_t)value || (int32_t)value == INT32_MIN, 0))
        return value < 0 ? -INT32_MAX : INT32_MAX;
    return (int32_t)value;
}

/* Divides, rounding toward zero. A 32-bit CPU calls a library to divide 64 bits, so a dividend that
 * fits in 32 takes a shortcut. */
static inline int64_t wide_divide(int64_t dividend, int32_t positive_divisor)
{
    if (dividend == (int32_t)dividend)
        return (int32_t)dividend / positive_divisor;
    return dividend / positive_divisor;
}

/* a * b, less `bits` fraction bits, rounded down. */
static inline int32_t fixed_multiply(int32_t a, int32_t b, int bits)
{
    return (int32_t)(((int64_t)a * b) >> bits);
}

/* a / b, with `bits` more fraction bits, rounded toward zero. Saturates, even if b is 0. */
int32_t fixed_divide(int32_t a, int32_t b, int bits);

/* The square root, rounded down. It has half the fraction bits of `square`. */
uint32_t wide_square_root(uint64_t square);

/* Sine and cosine are exact at multiples of 90 degrees, and within 2^-27 elsewhere. */
Fixed30 fixed_sine(Fixed16 degrees);
Fixed30 fixed_cosine(Fixed16 degrees);
