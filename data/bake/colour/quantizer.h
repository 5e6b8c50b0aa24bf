/* Colour quantization: collects a histogram of weighted colours, and fits the palette that shows
 * them with the least mean error in Oklab. */
#pragma once

#include "data/bake/colour/oklab.h"

typedef struct HistogramBin {
    Oklab colour;
    float weight;
    int32_t cell; /* where the bin is in the RGB cube; see colour_cube_index() */
} HistogramBin;

/* A zeroed Quantizer is empty. Colours that share a cell of the RGB cube are kept as their mean. */
typedef struct Quantizer {
    HistogramBin *bins; /* an stb_ds array */
    int32_t *slots;     /* by cell of the cube: 1 more than the index of its bin, or 0 */
} Quantizer;

void quantizer_add(Quantizer *quantizer, Rgb colour, float weight);

/* Keeps the first `fixed` of `colours`, and chooses the rest, up to `limit`. Returns how many there
 * are then, which is fewer if the histogram has few bins. It reorders the bins, so no colour can be
 * added afterward. */
int quantizer_fit(Quantizer *quantizer, Rgb *colours, int fixed, int limit);

void quantizer_free(Quantizer *quantizer);
