/* A surface as this frame sees it, and the perspective that takes its pixels to its texels. */
#pragma once

#include "data/level/level.h"
#include "render/view/camera.h"

/* Lit texels lie in rows this far apart, so a row number and a column make an offset. */
enum { TEXEL_PITCH = SURFACE_SIZE_LIMIT };

/* A value that is linear across the screen. It wraps, and is right wherever the truth fits. */
typedef struct Gradient {
    uint32_t origin; /* at pixel (0, 0) */
    uint32_t step[2];
} Gradient;

/* Texel coordinates are not linear across the screen, but they are when divided by depth. */
enum { TEXEL_RANGE_BITS = 10 };

typedef struct VisibleSurface {
    Gradient inverse_z; /* 1 / depth, scaled to be under 2^30 in every tile that shows it */
    Gradient texel[2];  /* a texel coordinate, times nearness, over 1 << TEXEL_RANGE_BITS */
    Rect shown; /* the texels that it may show; coordinates count from its corner, and stay in it */
    int32_t first_texel; /* where that corner is among the lit texels */

    uint32_t surface;
    Fixed16 drift;             /* texels that it has scrolled, across and down */
    Vector eye;                /* in the surface's own space */
    Rect rect;                 /* holds all its patches */
    int32_t nearest, farthest; /* its depths, in units */
    uint32_t depth_scale;      /* depth times the top 14 bits of nearness */
    bool is_dome;
    bool is_magnified; /* at its nearest, a texel is over four pixels wide */
    int32_t mip;
    int32_t ink; /* one colour to paint it with, or TEXTURED */
} VisibleSurface;

enum { TEXTURED = -1 };
#define NO_SURFACE UINT32_MAX /* for a sight that is only an ink, and has no depth */

/* Chooses the mip level, and works out the ramps and which texels are shown. */
void perspective_set_up(VisibleSurface *visible, const Surface *surface, const Camera *camera);

static inline int32_t visible_last_texel(const VisibleSurface *visible, int axis)
{
    return (axis ? visible->shown.bottom - visible->shown.top
                 : visible->shown.right - visible->shown.left) -
           1;
}

static inline uint32_t gradient_at(const Gradient *gradient, int32_t x, int32_t y)
{
    return gradient->origin + gradient->step[0] * (uint32_t)x + gradient->step[1] * (uint32_t)y;
}

/* In units. Off the sight's own pixels, it is that of some pixel that is on them. */
static inline int32_t visible_depth_at(const VisibleSurface *visible, int32_t x, int32_t y)
{
    int32_t inverse_z = int_max((int32_t)gradient_at(&visible->inverse_z, x, y) >> 16, 1);
    return int_clamp((int32_t)(visible->depth_scale / (uint32_t)inverse_z), visible->nearest,
                     visible->farthest);
}

/* In blocks, dividing by nearness is defined as: shift both up by `spare` until the nearness has
 * its bit 30 set, and multiply by this 16-bit reciprocal. Every kernel gets these very bits. */
static inline uint32_t inverse_z_reciprocal(uint32_t shifted_inverse_z)
{
    return INT32_MAX / (shifted_inverse_z >> 15);
}
