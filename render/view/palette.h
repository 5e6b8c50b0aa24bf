/* 256 colours, in the forms that kernels look them up in. */
#pragma once

#include <stddef.h>

#include "data/level/surfaces.h"

typedef struct Palette {
    _Alignas(64) uint8_t planes[3][256]; /* blue, green and red */
    uint32_t xrgb[256];
    const uint64_t *pairs; /* by two pixels at once, or NULL */
} Palette;

enum { PALETTE_PAIRS = 256 * 256 };

/* With `vga`, each channel is what a 6-bit DAC makes of it. */
void palette_set(Palette *palette, const Rgb colours[256], bool vga);

/* Makes `pairs` and borrows it. Neighbouring pixels are mostly alike, so little of it is used. */
void palette_pair(Palette *palette, uint64_t pairs[PALETTE_PAIRS]);

enum { BRIGHTNESS_LIMIT = 8 };

/* Raises each channel to the power of 1 - `brightness` / 16, which keeps black and white. */
void palette_brighten(Rgb shown[256], const Rgb colours[256], int32_t brightness);
