/* A fade table, which takes a finished pixel part of the way toward one colour. Fog, filters and
 * flares all draw through one. */
#pragma once

#include "data/level/surfaces.h"

/* An amount of fade runs from 0 to FADE_FULL. Its low bits dither between two rows of the table. */
enum { FADE_ROWS = 32, FADE_DITHER_BITS = 2, FADE_FULL = FADE_ROWS << FADE_DITHER_BITS };

typedef struct FadeTable {
    _Alignas(64) uint8_t rows[FADE_ROWS + 2][256]; /* a kernel may read the row after the last */
    Rgb colour;
    bool is_made;
} FadeTable;

/* An ordered dither from 0 to 3, which repeats every two pixels each way. The values of neighbours
 * in a row differ in bit 1. */
static inline int32_t fade_dither(int32_t x, int32_t y)
{
    return ((x ^ y) & 1) << 1 | (y & 1);
}

/* The row of the table that fades the pixel at `x` and `y` by `amount`. */
static inline const uint8_t *fade_row(const FadeTable *fade, int32_t amount, int32_t x, int32_t y)
{
    return fade->rows[(amount + fade_dither(x, y)) >> FADE_DITHER_BITS];
}
