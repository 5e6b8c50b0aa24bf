/* The shade table for finished pixels: it takes each some way toward one colour. */
#pragma once

#include "data/level/surfaces.h"

/* An amount runs from 0 to FADE_FULL. Its low two bits dither between one row and the next. */
enum { FADE_ROWS = 32, FADE_FULL = 4 * FADE_ROWS };

typedef struct FadeTable {
    _Alignas(64) uint8_t rows[FADE_ROWS + 2][256];
    Rgb colour;
    bool is_made;
} FadeTable;

/* Makes the table, unless it is for this colour already. */
void fade_set_colour(FadeTable *fade, const Colours *colours, Rgb colour);

/* It repeats every two pixels each way, and the next pixel's differs in bit 1. */
static inline int32_t fade_dither(int32_t x, int32_t y)
{
    return ((x ^ y) & 1) << 1 | (y & 1);
}

/* The row for a pixel. */
static inline const uint8_t *fade_row(const FadeTable *fade, int32_t amount, int32_t x, int32_t y)
{
    return fade->rows[(amount + fade_dither(x, y)) >> 2];
}
