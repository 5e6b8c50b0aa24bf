/* A surface as this frame sees it, and the perspective that takes its pixels to its texels. */
#pragma once

#include "data/level/level.h"
#include "render/view/camera.h"

/* Lit texels lie in rows this far apart, so a row number and a column make an offset. */
enum { TEXEL_PITCH = SURFACE_SIZE_LIMIT };

/* A value that is linear across the screen. It wraps, and is right wherever the truth fits. */
typedef struct Ramp {
    uint32_t origin; /* at pixel (0, 0) */
    uint32_t step[2];
} Ramp;

/* Texel coordinates are not linear across the screen, but they are when divided by depth. */
enum { TEXEL_RANGE_BITS = 10 };

typedef struct Sight {
    Ramp nearness; /* 1 / depth, scaled to be under 2^30 in every tile that shows it */
    Ramp texel[2]; /* a texel coordinate, times nearness, over 1 << TEXEL_RANGE_BITS */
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
} Sight;

enum { TEXTURED = -1 };
#define NO_SURFACE UINT32_MAX /* for a sight that is only an ink, and has no depth */

/* Chooses the mip level, and works out the ramps and which texels are shown. */
void sight_map(Sight *sight, const Surface *surface, const Camera *camera);

static inline int32_t sight_last_texel(const Sight *sight, int axis)
{
    return (axis ? sight->shown.bottom - sight->shown.top
                 : sight->shown.right - sight->shown.left) -
           1;
}

static inline uint32_t ramp_at(const Ramp *ramp, int32_t x, int32_t y)
{
    return ramp->origin + ramp->step[0] * (uint32_t)x + ramp->step[1] * (uint32_t)y;
}

/* In units. Off the sight's own pixels, it is that of some pixel that is on them. */
static inline int32_t sight_depth_at(const Sight *sight, int32_t x, int32_t y)
{
    int32_t nearness = int_max((int32_t)ramp_at(&sight->nearness, x, y) >> 16, 1);
    return int_clamp((int32_t)(sight->depth_scale / (uint32_t)nearness), sight->nearest,
                     sight->farthest);
}

/* In blocks, dividing by nearness is defined as: shift both up by `spare` until the nearness has
 * its bit 30 set, and multiply by this 16-bit reciprocal. Every kernel gets these very bits. */
static inline uint32_t nearness_reciprocal(uint32_t shifted_nearness)
{
    return INT32_MAX / (shifted_nearness >> 15);
}
