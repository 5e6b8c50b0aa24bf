#include "render/surface/perspective.h"

#include "render/kernels/jobs/tiles.h"

/* A gradient before it is scaled to fit 32 bits: its value at the top left of the surface's bounds
 * on the screen, and its steps. */
typedef struct WideGradient {
    int64_t corner, step[2];
} WideGradient;

enum { GUARD_BITS = 4 }; /* extra fraction bits that u/z and v/z keep until they are rescaled */

/* The gradient of a value that is linear in a pixel's ray. `along` is its change for each of the
 * camera's three rays. It counts in half pixels, since the middle of the screen may lie between
 * two, so it has 1 + `ray_shift` more fraction bits than `along`. */
static WideGradient gradient_from_rays(const int64_t along[3], const Camera *camera, Rect area)
{
    return (WideGradient){along[2] * (2 << camera->ray_shift) +
                              along[0] * (2 * area.left + 1 - camera->screen.right) +
                              along[1] * (2 * area.top + 1 - camera->screen.bottom),
                          {2 * along[0], 2 * along[1]}};
}

/* Shifts right and rounds to nearest, or shifts left if `down` is negative. */
static int64_t shifted(int64_t value, int down)
{
    return down > 0 ? ((value >> (down - 1)) + 1) >> 1 : (int64_t)((uint64_t)value << -down);
}

/* Shifts a gradient right, and cuts its steps to 32 bits. A step that needs more would cross the
 * whole surface in one pixel. */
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

/* Finds what u/z and v/z are divided by at each corner of `rect`, whose top left is the gradients'
 * corner. Returns false if `rect` reaches the surface's horizon. */
static bool find_divisors(WideGradient inverse_z, Rect rect, int32_t divisors[4])
{
    const uint32_t over_row = (uint32_t)inverse_z.step[0] * (uint32_t)(rect.right - rect.left);
    const uint32_t over_column = (uint32_t)inverse_z.step[1] * (uint32_t)(rect.bottom - rect.top);
    bool is_clear = true;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        divisors[i] = (int32_t)((uint32_t)inverse_z.corner + (i & 1 ? over_row : 0) +
                                (i & 2 ? over_column : 0)) >>
                      TEXEL_RANGE_BITS;
        is_clear &= divisors[i] >= DIVISOR_LEAST;
    }
    return is_clear;
}

/* Narrows the range of texels from `*first` to `*end` - 1 to those that are seen in `rect`.
 * Projection keeps lines straight, so the corners of `rect` decide. */
static void clip_shown_range(WideGradient texel, const int32_t divisors[4], Rect rect,
                             int32_t *first, int32_t *end)
{
    const int64_t over_row = (int64_t)(int32_t)texel.step[0] * (rect.right - rect.left);
    const int64_t over_column = (int64_t)(int32_t)texel.step[1] * (rect.bottom - rect.top);
    int32_t least = *end;
    int32_t most = -1;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        int32_t seen =
            wide_saturate(texel.corner + (i & 1 ? over_row : 0) + (i & 2 ? over_column : 0)) /
            divisors[i];
        least = int_min(least, seen);
        most = int_max(most, seen);
    }
    *first = int_max(least - 1, 0);
    *end = int_min(most + 2, *end);
}

static SurfaceEye find_eye(const VisibleSurface *visible, const Surface *surface)
{
    const Vector away = vector_subtract(visible->eye, surface->anchor);
    SurfaceEye eye;
    eye.height = (int32_t)(vector_dot(surface->normal, away) >> (30 + 16 - EYE_HEIGHT_BITS));
    for (int axis = 0; axis < 2; axis++)
        eye.texel[axis] = wide_saturate(
            (vector_dot(surface->axis[axis], away) >> (24 + 16 - EYE_TEXEL_BITS)) +
            ((surface->anchor_texel[axis] + visible->drift) >> (16 - EYE_TEXEL_BITS)));
    return eye;
}

/* How far right 1/z must be shifted to be a divisor in every tile that `area` touches. */
static int shift_to_fit(WideGradient inverse_z, Rect area)
{
    enum { HEADROOM_BITS = 8, LEAST_VALUE = 1 << 16 };
    int64_t largest = wide_abs(inverse_z.corner) +
                      wide_abs(inverse_z.step[0]) * (area.right - area.left + TILE_WIDTH) +
                      wide_abs(inverse_z.step[1]) * (area.bottom - area.top + BAND_HEIGHT);
    return 64 - __builtin_clzll((uint64_t)(largest + (largest >> HEADROOM_BITS)) | LEAST_VALUE) -
           DIVISOR_BITS;
}

/* Let facing = -normal . R, for a pixel's ray R. It is proportional to 1/z, since the ray meets the
 * plane at eye + R * height / facing. So
 *
 *     texel * facing = the eye's texel * facing + height * (axis . R)
 *
 * Both sides are linear in R, and so across the screen. Nothing is divided until a pixel is
 * drawn. */
void perspective_set_up(VisibleSurface *visible, const Surface *surface, const Camera *camera,
                        MipRule mip_rule)
{
    const Rect area = {visible->rect.left - 1, visible->rect.top - 1, visible->rect.right,
                       visible->rect.bottom};
    const SurfaceEye eye = find_eye(visible, surface);
    mip_choose(visible, surface, camera, &eye, mip_rule);

    int32_t facing[3]; /* with RAY_BITS */
    for (int i = 0; i < 3; i++)
        facing[i] = (int32_t)(-vector_dot(surface->normal, camera->ray[i]) >> 30);
    WideGradient inverse_z =
        gradient_from_rays((int64_t[]){facing[0], facing[1], facing[2]}, camera, area);
    const int down = shift_to_fit(inverse_z, area);
    inverse_z = rescale(inverse_z, down);
    visible->inverse_z = narrow(inverse_z, area);

    const int facing_bits = RAY_BITS + 1 + camera->ray_shift - down;
    visible->depth_scale = (uint32_t)wide_saturate(
        shifted(int_max(eye.height, 0), EYE_HEIGHT_BITS + INVERSE_Z_DROPPED_BITS - facing_bits));
    visible->is_dome = surface->kind == SURFACE_DOME;
    int32_t divisors[4];
    const bool is_clear = find_divisors(inverse_z, area, divisors);
    int32_t first[2] = {0, 0};
    int32_t end[2] = {surface->width >> visible->mip, surface->height >> visible->mip};
    for (int axis = 0; axis < 2; axis++) {
        int64_t products[3];
        for (int i = 0; i < 3; i++) {
            int32_t rate = wide_saturate(vector_dot(surface->axis[axis], camera->ray[i]) >>
                                         (24 + EYE_HEIGHT_BITS - EYE_TEXEL_BITS));
            products[i] = ((int64_t)eye.texel[axis] * facing[i] + (int64_t)eye.height * rate) >>
                          (EYE_TEXEL_BITS + TEXEL_RANGE_BITS - GUARD_BITS);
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
