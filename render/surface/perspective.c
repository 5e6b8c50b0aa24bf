#include "render/surface/perspective.h"

#include "render/cover/coverage.h"

/* A ramp before it is scaled to fit 32 bits: its value at the sight's corner, and its steps. */
typedef struct WideGradient {
    int64_t corner, step[2];
} WideGradient;

enum { LENGTH_BITS = 10, GUARD_BITS = 4 };

/* How many texels a pixel spans at the nearest point that is in view. */
static Fixed16 texels_by_depth(const VisibleSurface *visible, const Surface *surface,
                               const Camera *camera)
{
    int32_t pixel = wide_saturate(((int64_t)visible->nearest * camera->pixel_size) >> 8);
    return wide_saturate(((int64_t)pixel * surface->density) >> 16);
}

/* Much the same, squared, but for the nearest point of the whole surface. So it does not change as
 * the eye turns, and no surface is lit again for that. The way along the surface counts for more
 * than the way to it, since what is seen at a slant has its texels crowded together. */
static Fixed16 square_by_distance(const Surface *surface, const Camera *camera,
                                  const int32_t eye_texel[2], int32_t distance)
{
    const int32_t offsets[3] = {
        int_max(-eye_texel[0], int_max(eye_texel[0], 0) - (surface->width << LENGTH_BITS)),
        int_max(-eye_texel[1], int_max(eye_texel[1], 0) - (surface->height << LENGTH_BITS)),
        wide_saturate((int64_t)distance * surface->density >> (30 - LENGTH_BITS))};
    Fixed16 square = 0;
    for (int i = 0; i < 3; i++) {
        int64_t texels =
            (int64_t)int_max(offsets[i], 0) * camera->pixel_size >> (LENGTH_BITS + 24 - 5);
        int32_t weighed = int_min((int32_t)texels, 8 << 5) * (i < 2 ? 9 : 7); /* 8 fraction bits */
        square += weighed * weighed;
    }
    return square;
}

/* The finest level at which a texel is no smaller than a pixel. */
static void choose_mip(VisibleSurface *visible, const Surface *surface, const Camera *camera,
                       const int32_t eye_texel[2], int32_t distance)
{
    const Fixed16 texels = int_min(texels_by_depth(visible, surface, camera), FIXED16(8));
    const Fixed16 square = camera->screen.bottom <= SMALL_FRAME_HEIGHT
                               ? square_by_distance(surface, camera, eye_texel, distance)
                               : fixed_multiply(texels, texels, 16);
    int32_t mip = 0;
    while (mip < MIP_COUNT - 1 && square > FIXED16(0.9 * 0.9) << 2 * mip)
        mip++;
    visible->mip = mip;
    visible->is_magnified = texels < FIXED16(0.25) << mip;
}

/* `along` has the value's change for each of the camera's three rays. A step is half a pixel's
 * worth, since the middle of the screen may lie between two. */
static WideGradient gradient_from_rays(const int64_t along[3], const Camera *camera, Rect area)
{
    return (WideGradient){along[2] * (2 << camera->ray_shift) +
                              along[0] * (2 * area.left + 1 - camera->screen.right) +
                              along[1] * (2 * area.top + 1 - camera->screen.bottom),
                          {2 * along[0], 2 * along[1]}};
}

static int64_t shifted(int64_t value, int down)
{
    return down > 0 ? ((value >> (down - 1)) + 1) >> 1 : (int64_t)((uint64_t)value << -down);
}

/* Steps are cut to 32 bits. One that needs more would cross the whole surface in a pixel. */
static WideGradient rescale(WideGradient gradient, int down)
{
    return (WideGradient){
        shifted(gradient.corner, down),
        {(int32_t)shifted(gradient.step[0], down), (int32_t)shifted(gradient.step[1], down)}};
}

static Gradient narrow(WideGradient wide, Rect area)
{
    Gradient gradient = {0, {(uint32_t)wide.step[0], (uint32_t)wide.step[1]}};
    gradient.origin = (uint32_t)wide.corner - gradient_at(&gradient, area.left, area.top);
    return gradient;
}

/* What a texel ramp is divided by at each corner of `rect`, which begins at the ramps' corner.
 * Returns false if it reaches the horizon. */
static bool find_divisors(WideGradient inverse_z, Rect rect, int32_t divisors[4])
{
    const uint32_t across = (uint32_t)inverse_z.step[0] * (uint32_t)(rect.right - rect.left);
    const uint32_t down = (uint32_t)inverse_z.step[1] * (uint32_t)(rect.bottom - rect.top);
    bool is_clear = true;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        divisors[i] =
            (int32_t)((uint32_t)inverse_z.corner + (i & 1 ? across : 0) + (i & 2 ? down : 0)) >>
            TEXEL_RANGE_BITS;
        is_clear &= divisors[i] >= 1 << 10;
    }
    return is_clear;
}

/* Narrows the texels from `*first` to `*end` - 1 to those that are seen in `rect`. Lines stay
 * lines, so its corners decide. */
static void clip_shown_range(WideGradient texel, const int32_t divisors[4], Rect rect,
                             int32_t *first, int32_t *end)
{
    const int64_t across = (int64_t)(int32_t)texel.step[0] * (rect.right - rect.left);
    const int64_t down = (int64_t)(int32_t)texel.step[1] * (rect.bottom - rect.top);
    int32_t least = *end;
    int32_t most = -1;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        int32_t seen =
            wide_saturate(texel.corner + (i & 1 ? across : 0) + (i & 2 ? down : 0)) / divisors[i];
        least = int_min(least, seen);
        most = int_max(most, seen);
    }
    *first = int_max(least - 1, 0);
    *end = int_min(most + 2, *end);
}

/* A ray R meets the plane at eye + R * distance / nearness, where nearness = -normal . R. So
 *     texel * nearness = eye's texel * nearness + distance * (axis . R),
 * and both sides are linear in R. Nothing is divided until a pixel is drawn. */
void perspective_set_up(VisibleSurface *visible, const Surface *surface, const Camera *camera)
{
    const Rect area = {visible->rect.left - 1, visible->rect.top - 1, visible->rect.right,
                       visible->rect.bottom};
    Vector away = vector_subtract(visible->eye, surface->anchor);
    int32_t distance = (int32_t)(vector_dot(surface->normal, away) >> 32); /* 14 fraction bits */
    int32_t eye_texel[2];
    for (int axis = 0; axis < 2; axis++)
        eye_texel[axis] =
            wide_saturate((vector_dot(surface->axis[axis], away) >> 30) +
                          ((surface->anchor_texel[axis] + visible->drift) >> (16 - LENGTH_BITS)));
    choose_mip(visible, surface, camera, eye_texel, distance);

    int32_t along[3];
    for (int i = 0; i < 3; i++)
        along[i] = (int32_t)(-vector_dot(surface->normal, camera->ray[i]) >> 30);
    WideGradient inverse_z =
        gradient_from_rays((int64_t[]){along[0], along[1], along[2]}, camera, area);
    int64_t largest = wide_abs(inverse_z.corner) +
                      wide_abs(inverse_z.step[0]) * (area.right - area.left + TILE_WIDTH) +
                      wide_abs(inverse_z.step[1]) * (area.bottom - area.top + BAND_HEIGHT);
    int down = 64 - __builtin_clzll((uint64_t)(largest + (largest >> 8)) | 1 << 16) - 30;
    inverse_z = rescale(inverse_z, down);
    visible->inverse_z = narrow(inverse_z, area);

    visible->depth_scale = (uint32_t)wide_saturate(
        shifted(int_max(distance, 0), down + 14 + 16 - (RAY_BITS + 1) - camera->ray_shift));
    visible->is_dome = surface->kind == SURFACE_DOME;
    int32_t divisors[4];
    const bool is_clear = find_divisors(inverse_z, area, divisors);
    int32_t first[2] = {0, 0};
    int32_t end[2] = {surface->width >> visible->mip, surface->height >> visible->mip};
    for (int axis = 0; axis < 2; axis++) {

        int64_t products[3];
        for (int i = 0; i < 3; i++) {
            int32_t rate = wide_saturate(vector_dot(surface->axis[axis], camera->ray[i]) >> 28);
            products[i] = ((int64_t)eye_texel[axis] * along[i] + (int64_t)distance * rate) >>
                          (LENGTH_BITS + TEXEL_RANGE_BITS - GUARD_BITS);
        }
        WideGradient texel =
            rescale(gradient_from_rays(products, camera, area), down + GUARD_BITS + visible->mip);
        if (is_clear)
            clip_shown_range(texel, divisors, area, &first[axis], &end[axis]);
        texel.corner -= inverse_z.corner * first[axis] >> TEXEL_RANGE_BITS;
        for (int i = 0; i < 2; i++)
            texel.step[i] -= inverse_z.step[i] * first[axis] >> TEXEL_RANGE_BITS;
        visible->texel[axis] = narrow(texel, area);
    }
    visible->shown = (Rect){first[0], first[1], end[0], end[1]};
}
