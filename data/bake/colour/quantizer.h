/* A cloud of weighted colours, and the palette that shows it with the least mean error. */
#pragma once

#include "data/bake/colour/oklab.h"

typedef struct HistogramBin {
    Oklab colour;
    float weight;
    int32_t cell; /* of the cube */
} HistogramBin;

/* All zero, it is empty. Colours that share a cell of the cube are kept as their mean. */
typedef struct Quantizer {
    HistogramBin *bins; /* an stb_ds array */
    int32_t *slots;     /* by cell: 1 more than the index of its bin */
} Quantizer;

void quantizer_add(Quantizer *quantizer, Rgb colour, float weight);

/* Keeps the first `fixed` colours of `colours`, and chooses the rest, up to `limit`. Returns how
 * many it has then, which is fewer if the cloud is small. Nothing can be added afterward. */
int quantizer_fit(Quantizer *quantizer, Rgb *colours, int fixed, int limit);

void quantizer_free(Quantizer *quantizer);
