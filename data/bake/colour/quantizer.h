/* A cloud of weighted colours, and the palette that shows it with the least mean error. */
#pragma once

#include "data/bake/colour/oklab.h"

typedef struct Speck {
    Oklab colour;
    float weight;
    int32_t cell; /* of the cube */
} Speck;

/* All zero, it is empty. Colours that share a cell of the cube are kept as their mean. */
typedef struct Cloud {
    Speck *specks;   /* an stb_ds array */
    int32_t *places; /* by cell: 1 more than the index of its speck */
} Cloud;

void cloud_add(Cloud *cloud, Rgb colour, float weight);

/* Keeps the first `fixed` colours of `palette`, and chooses the rest, up to `limit`. Returns how
 * many it has then, which is fewer if the cloud is small. Nothing can be added afterward. */
int cloud_fit(Cloud *cloud, Rgb *palette, int fixed, int limit);

void cloud_free(Cloud *cloud);
