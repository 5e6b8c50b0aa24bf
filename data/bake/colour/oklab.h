/* Oklab, Björn Ottosson's colour space, in which distance matches how different colours look. */
#pragma once

#include <string.h>

#include "data/level/surfaces.h"

typedef struct Oklab {
    float axis[3]; /* lightness, green to red, blue to yellow */
} Oklab;

/* Convert between an sRGB channel and linear light from 0 to 1. */
float srgb_to_linear(uint8_t channel);
uint8_t srgb_from_linear(float light);

/* A cube root that is good to one part in a million, and that unlike cbrtf can be vectorised. A
 * third of the float's bits is a first guess, which two steps of Halley's method improve. */
static inline float oklab_cube_root(float value)
{
    value += 1e-18F;
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = (int32_t)((float)bits / 3) + 0x2a510000;
    float root;
    memcpy(&root, &bits, sizeof root);
    for (int step = 0; step < 2; step++) {
        float cube = root * root * root;
        root *= (cube + 2 * value) / (2 * cube + value);
    }
    return root;
}

static inline Oklab oklab_from_linear(float red, float green, float blue)
{
    float l = oklab_cube_root(0.4122214708F * red + 0.5363325363F * green + 0.0514459929F * blue);
    float m = oklab_cube_root(0.2119034982F * red + 0.6806995451F * green + 0.1073969566F * blue);
    float s = oklab_cube_root(0.0883024619F * red + 0.2817188376F * green + 0.6299787005F * blue);
    return (Oklab){{0.2104542553F * l + 0.7936177850F * m - 0.0040720468F * s,
                    1.9779984951F * l - 2.4285922050F * m + 0.4505937099F * s,
                    0.0259040371F * l + 0.7827717662F * m - 0.8086757660F * s}};
}

Oklab oklab_from_rgb(Rgb colour);
Rgb oklab_to_rgb(Oklab colour);

static inline float oklab_square_distance(Oklab a, Oklab b)
{
    float square = 0;
    for (int i = 0; i < 3; i++)
        square += (a.axis[i] - b.axis[i]) * (a.axis[i] - b.axis[i]);
    return square;
}
