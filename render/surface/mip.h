/* Mip mapping: the choice of one mip level for each visible surface. */
#pragma once

#include "render/kernels/jobs/visible_surface.h"
#include "render/view/camera.h"

typedef enum MipRule {
    /* By the depth of the nearest point that is in view. This is the sharper rule. */
    MIP_BY_DEPTH,

    /* By the distance to the nearest point of the whole surface. That does not change as the eye
     * turns, so turning never has to light a surface again. */
    MIP_BY_DISTANCE,
} MipRule;

enum { EYE_TEXEL_BITS = 10, EYE_HEIGHT_BITS = 14 };

/* Where the eye is, relative to a surface. */
typedef struct SurfaceEye {
    int32_t texel[2]; /* the u and v that it is over, at mip 0, with EYE_TEXEL_BITS */
    int32_t height;   /* units in front of the plane, with EYE_HEIGHT_BITS */
} SurfaceEye;

/* No mip level is coarser than this many texels a pixel. */
enum { FOOTPRINT_LIMIT = 1 << (MIP_COUNT - 1) };

/* A footprint is how many texels of mip 0 a pixel spans. */
static inline Fixed16 footprint_by_depth(const VisibleSurface *visible, const Surface *surface,
                                         const Camera *camera)
{
    Fixed16 pixel = wide_saturate(((int64_t)visible->nearest * camera->pixel_size) >> (24 - 16));
    return int_min(wide_saturate(((int64_t)pixel * surface->density) >> 16),
                   FIXED16(FOOTPRINT_LIMIT));
}

/* The distance along the surface weighs more than the height above it, since what is seen at a
 * slant has its texels crowded together. */
static inline Fixed16 footprint_squared_by_distance(const Surface *surface, const Camera *camera,
                                                    const SurfaceEye *eye)
{
    enum { FOOTPRINT_BITS = 5, ALONG_EIGHTHS = 9, ABOVE_EIGHTHS = 7 };
    _Static_assert(2 * (FOOTPRINT_BITS + 3) == 16, "the square of the weighted sum is a Fixed16");
    const int32_t offsets[3] = {
        int_max(-eye->texel[0], int_max(eye->texel[0], 0) - (surface->width << EYE_TEXEL_BITS)),
        int_max(-eye->texel[1], int_max(eye->texel[1], 0) - (surface->height << EYE_TEXEL_BITS)),
        wide_saturate((int64_t)eye->height * surface->density >>
                      (EYE_HEIGHT_BITS + 16 - EYE_TEXEL_BITS))};
    Fixed16 square = 0;
    for (int i = 0; i < 3; i++) {
        int64_t texels = (int64_t)int_max(offsets[i], 0) * camera->pixel_size >>
                         (EYE_TEXEL_BITS + 24 - FOOTPRINT_BITS);
        int32_t weighted = int_min((int32_t)texels, FOOTPRINT_LIMIT << FOOTPRINT_BITS) *
                           (i < 2 ? ALONG_EIGHTHS : ABOVE_EIGHTHS);
        square += weighted * weighted;
    }
    return square;
}

/* Chooses the finest mip level at which a pixel spans no more than 0.9 of a texel. */
static inline void mip_choose(VisibleSurface *visible, const Surface *surface, const Camera *camera,
                              const SurfaceEye *eye, MipRule rule)
{
    const Fixed16 footprint = footprint_by_depth(visible, surface, camera);
    const Fixed16 square = rule == MIP_BY_DISTANCE
                               ? footprint_squared_by_distance(surface, camera, eye)
                               : fixed_multiply(footprint, footprint, 16);
    int32_t mip = 0;
    while (mip < MIP_COUNT - 1 && square > FIXED16(0.9 * 0.9) << 2 * mip)
        mip++;
    visible->mip = mip;
    visible->is_magnified = footprint < FIXED16(0.25) << mip;
}
