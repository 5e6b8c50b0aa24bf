/* Up to 256 colours, arranged for finding the nearest to any other. */
#pragma once

#include "data/bake/colour/oklab.h"

typedef struct Swatches {
    float axis[3][256];
    int count;
} Swatches;

static inline void swatches_set(Swatches *swatches, int index, Oklab colour)
{
    for (int i = 0; i < 3; i++)
        swatches->axis[i][index] = colour.axis[i];
}

static inline Oklab swatches_get(const Swatches *swatches, int index)
{
    return (Oklab){{swatches->axis[0][index], swatches->axis[1][index], swatches->axis[2][index]}};
}

Swatches swatches_of(const Rgb *colours, int count);

/* Of two that are as near, the first. */
int swatches_nearest(const Swatches *swatches, Oklab colour);

#define SWATCH_MISS \
    0.018F /* a swatch that is farther than this from a colour is seen to be wrong */

/* Fills a Colours' `cube`. Each cell gets the swatch that is nearest its middle; or, if that
 * misses, perhaps the next. */
void swatches_fill_cube(const Swatches *swatches, uint8_t *cube);
