/* A shade map gives each small cell of the frame an amount to fade by. It is never stored: each
 * cell's amount is asked for as the cell is shaded. A cell is a block, or a quarter of one in a
 * small frame. */
#pragma once

#include "render/kernels/kernel.h"

/* The amount at a pixel. */
typedef int32_t ShadeMap(const void *context, int32_t x, int32_t y);

static inline void shade_block(const Band *band, const Fade *fade, ShadeMap *map,
                               const void *context, int32_t x, int32_t row, uint64_t pixels)
{
    const int32_t parts = band->is_small ? 2 : 1; /* each way */
    const int32_t width = BLOCK_WIDTH / parts;
    const int32_t height = BLOCK_HEIGHT / parts;
    for (int32_t i = 0; i < parts * parts; i++) {
        int32_t left = i % 2 * width;
        int32_t top = i / 2 * height;
        uint64_t cell =
            band->is_small ? pixels & (uint64_t)0x00FF00FF << (left + top * BLOCK_WIDTH) : pixels;
        int32_t amount =
            cell ? map(context, x + left + width / 2, band->top + row + top + height / 2) : 0;
        if (amount > 0)
            band->kernel->fade_block(band->pixels + row * band->pitch + x, band->pitch, cell, fade,
                                     amount);
    }
}

/* Shades the pixels of the tile at `x` that are set in `tile`, or all if that is NULL. */
static inline void shade_tile(const Band *band, const Fade *fade, ShadeMap *map,
                              const void *context, int32_t x, const Tile *tile)
{
    for (int32_t row = 0; row < BAND_HEIGHT; row += BLOCK_HEIGHT)
        for (int32_t left = 0; left < TILE_WIDTH; left += BLOCK_WIDTH)
            shade_block(band, fade, map, context, x + left, row,
                        tile ? tile_block(tile, left, row) : ~(uint64_t)0);
}
