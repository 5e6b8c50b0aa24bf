/* The procedural textures of the bundled level. Each is a function from a texel's position to its
 * palette index. */
#pragma once

#include "data/lighthouse/palette.h"
#include "data/lighthouse/patterns.h"

typedef struct ProceduralTexture {
    const char *name;
    int width, height;
    uint8_t (*index_at)(TexelPosition at);
} ProceduralTexture;

/* Each list ends with an entry that has no name. */
extern const ProceduralTexture STONE_TEXTURES[], JOINERY_TEXTURES[], NATURE_TEXTURES[];
