/* A surface as this frame sees it: all that texturing needs to take its pixels to its texels. */
#pragma once

#include "data/level/surfaces.h"
#include "render/kernels/jobs/gradient.h"
#include "render/view/rect.h"

/* The rows of the surface cache are this far apart, so v * TEXEL_PITCH + u is an offset in it. */
enum { TEXEL_PITCH = SURFACE_SIZE_LIMIT };

enum {
    TEXEL_RANGE_BITS = 10,       /* u/z and v/z are shifted right by this, to fit in 32 bits */
    INVERSE_Z_DROPPED_BITS = 16, /* the low bits of 1/z that are ignored in finding a depth */
    TEXTURED = -1,               /* as an ink */
};
#define NO_SURFACE UINT32_MAX

typedef struct VisibleSurface {
    /* Texel coordinates are not linear across the screen, but they are when divided by depth. */
    Gradient inverse_z; /* 1/z, scaled to be under 1 << DIVISOR_BITS in each tile that shows it */
    Gradient texel[2];  /* u/z and v/z, where u and v count from the top left of `shown` */

    Rect shown;          /* the texels of the mip level that the frame may show */
    int32_t first_texel; /* the offset of the top left of `shown` in the surface cache */

    uint32_t surface;          /* in the level; NO_SURFACE for a plain ink, which has no depth */
    Fixed16 drift;             /* texels that a sky has scrolled, in both u and v */
    Vector eye;                /* in the surface's own space */
    Rect rect;                 /* the bounds of its patches on the screen */
    int32_t nearest, farthest; /* the range of its depths, in units */
    uint32_t depth_scale;      /* depth in units, times inverse_z >> INVERSE_Z_DROPPED_BITS */
    bool is_dome;              /* it is part of the sky */
    bool is_magnified;         /* at its nearest, a texel is over four pixels wide */
    int32_t mip;
    int32_t ink; /* the one pixel value to paint it with, or TEXTURED */
} VisibleSurface;

/* The largest whole u (`axis` 0) or v (`axis` 1) that may be read. */
static inline int32_t visible_last_texel(const VisibleSurface *visible, int axis)
{
    return (axis ? visible->shown.bottom - visible->shown.top
                 : visible->shown.right - visible->shown.left) -
           1;
}

/* The depth at a pixel, in units. It is clamped to the surface's range, so the pixel may be off the
 * surface. */
static inline int32_t visible_depth_at(const VisibleSurface *visible, int32_t x, int32_t y)
{
    int32_t inverse_z =
        int_max((int32_t)gradient_at(&visible->inverse_z, x, y) >> INVERSE_Z_DROPPED_BITS, 1);
    return int_clamp((int32_t)(visible->depth_scale / (uint32_t)inverse_z), visible->nearest,
                     visible->farthest);
}
