/* Nearest-colour search in a palette of up to 256 colours, and the inverse colour map (the RGB
 * cube) that is built with it. */
#pragma once

#include "data/bake/colour/oklab.h"

enum { PALETTE_LIMIT = 256 };

typedef struct OklabPalette {
    float axis[3][PALETTE_LIMIT];
    int count;
} OklabPalette;

static inline void oklab_palette_set(OklabPalette *palette, int index, Oklab colour)
{
    for (int i = 0; i < 3; i++)
        palette->axis[i][index] = colour.axis[i];
}

static inline Oklab oklab_palette_get(const OklabPalette *palette, int index)
{
    return (Oklab){{palette->axis[0][index], palette->axis[1][index], palette->axis[2][index]}};
}

OklabPalette oklab_palette_of(const Rgb *colours, int count);

/* The index of the entry nearest to `colour`. Of two that are as near, it gives the first. */
int oklab_palette_nearest(const OklabPalette *palette, Oklab colour);

/* A palette entry that is farther than this from a colour, in Oklab, is seen to be wrong. */
#define VISIBLE_COLOUR_ERROR 0.018F

/* Fills the `cube` of a Colours. Each cell gets the entry that is nearest its middle. If that is
 * visibly wrong, it may get the second nearest, for the dither to blend. */
void oklab_palette_fill_cube(const OklabPalette *palette, uint8_t *cube);
