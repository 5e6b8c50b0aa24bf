/* The textures of the bundled levels. Each is a function from a texel's place to its colour. */
#pragma once

#include <stdint.h>

typedef struct Paint {
    const char *name;
    int width, height;
    uint8_t (*index_at)(int x, int y);
} Paint;

/* Ends with one that has no name. */
extern const Paint PAINTS[];
