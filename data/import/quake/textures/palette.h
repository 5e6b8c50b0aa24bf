/* Quake's palette: the 256 colours that the texels of WAD2 and BSP29 files index. */
#pragma once

#include "data/level/surfaces.h"

enum {
    QUAKE_FIRST_FULLBRIGHT = 224, /* colours from here up ignore light */
    QUAKE_CLEAR = 255,            /* transparent in a texture whose name starts with { */
};

/* Laid out as a gfx/palette.lmp file is. */
typedef struct QuakePalette {
    Rgb colours[256];
} QuakePalette;

QuakePalette quake_palette(void);
