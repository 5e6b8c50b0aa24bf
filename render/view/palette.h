/* A palette of 256 colours, in the forms that kernels look them up in. */
#pragma once

#include <stddef.h>

#include "data/level/surfaces.h"

typedef struct Palette {
    _Alignas(64) uint8_t planes[3][256]; /* blue, green and red */
    uint32_t xrgb[256];
    const uint64_t *pairs; /* the XRGB of two pixels in one look-up; may be NULL */
} Palette;

enum { PALETTE_PAIRS = 256 * 256 };

/* With `vga`, each channel is what a 6-bit DAC makes of it. */
void palette_set(Palette *palette, const Rgb colours[256], bool vga);

/* Fills `pairs`, and has the palette borrow it. Neighbouring pixels are mostly alike, so only a
 * small part of the table has to stay in the CPU's cache. */
void palette_pair(Palette *palette, uint64_t pairs[PALETTE_PAIRS]);

/* The fraction bits of a shade, which multiplies a texel's colour. */
enum { SHADE_BITS = 7 };
_Static_assert(SHADE_PLAIN == 1 << SHADE_BITS, "a plain shade is a factor of 1");

/* The pixel nearest to a colour whose channels run from 0 to 255. */
static inline uint8_t nearest_in_cube(const Colours *colours, uint32_t red, uint32_t green,
                                      uint32_t blue)
{
    return colours->cube[colour_cube_index(red, green, blue)];
}

enum { BRIGHTNESS_LIMIT = 8 };

/* Gamma: raises each channel to the power of 1 - `brightness` / 16, which keeps black and white. */
void palette_brighten(Rgb shown[256], const Rgb colours[256], int32_t brightness);
