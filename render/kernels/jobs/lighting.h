/* The job of multiplying a surface's texture by its lightmap, into the surface cache. */
#pragma once

#include "render/kernels/jobs/visible_surface.h"
#include "render/view/palette.h"

enum {
    LIGHTING_GRAIN = 16, /* a kernel may light a whole aligned run of this many texels */
    SHADE_PITCH = SAMPLE_SIDE_LIMIT + LIGHTING_GRAIN + 1,
    SHADE_TINTED_SHIFT = 24, /* a packed shade has bits from here up unless it is grey */
    LIGHT_FRACTION_BITS = 2 * LIGHT_SHIFT_MOST, /* of a shade that is interpolated, and of dither */
    DITHER_PITCH = LIGHTING_GRAIN,
    DITHER_ROWS = (1 << LIGHT_SHIFT_MOST) + 4,
};

/* One surface at one mip level. A lightmap cell is the square between four light samples. */
typedef struct LightingJob {
    uint8_t *texels; /* the surface's top left in the cache; rows are TEXEL_PITCH apart */
    const uint8_t *texture;
    int32_t texture_width, texture_height;
    int32_t texture_x, texture_y; /* the texel of the texture at the surface's top left */
    const uint32_t *shades;       /* 0xRRGGBB for each sample; rows are SHADE_PITCH apart */
    int shift;                    /* samples are 1 << shift texels apart */
    const int32_t *dither;        /* added to a shade; it repeats every 4 texels each way */
    const Palette *albedo;        /* the colours of unlit texels */
    const Colours *colours;
} LightingJob;
