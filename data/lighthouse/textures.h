/* The textures of the bundled level. Each is a function from a texel's place to its colour. */
#pragma once

#include "data/lighthouse/palette.h"
#include "data/lighthouse/patterns.h"

typedef struct Paint {
    const char *name;
    int width, height;
    uint8_t (*index_at)(Spot at);
} Paint;

/* Each list ends with one that has no name. */
extern const Paint STONE_PAINTS[], JOINERY_PAINTS[], NATURE_PAINTS[];
