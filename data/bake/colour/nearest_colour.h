/* Up to 256 colours, arranged for finding the nearest to any other. */
#pragma once

#include "data/bake/colour/oklab.h"

typedef struct OklabPalette {
    float axis[3][256];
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

/* Of two that are as near, the first. */
int oklab_palette_nearest(const OklabPalette *palette, Oklab colour);

#define VISIBLE_COLOUR_ERROR \
    0.018F /* an entry that is farther than this from a colour is seen to be wrong */

/* Fills a Colours' `cube`. Each cell gets the entry that is nearest its middle; or, if that
 * misses, perhaps the next. */
void oklab_palette_fill_cube(const OklabPalette *palette, uint8_t *cube);
