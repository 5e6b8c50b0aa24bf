/* The job of blending a translucent surface over what is behind it. */
#pragma once

#include "render/view/palette.h"

enum {
    BLEND_WHOLE = 256,       /* a factor of 1 */
    UNBLENDED = CLEAR_PIXEL, /* an entry of a table that has not been worked out yet */
};

/* A blended pixel is `own` times the surface's colour, plus `passed` times the colour behind it. */
typedef struct BlendFactors {
    uint32_t own;
    uint32_t passed[3]; /* blue, green and red */
} BlendFactors;

typedef struct BlendJob {
    BlendFactors factors;
    const Palette *palette;
    const uint8_t *cube; /* the level's colour cube */
    uint8_t *table;      /* the result for each surface pixel * 256 + pixel behind; may be NULL */
} BlendJob;
