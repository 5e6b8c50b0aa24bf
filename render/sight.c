#include "render/sight.h"

#include "render/cover.h"

/* A ramp before it is scaled to fit 32 bits: its value at the sight's corner, and its steps. */
typedef struct WideRamp {
    int64_t corner, step[2];
} WideRamp;

/* The finest level at which a texel is no smaller than a pixel, at the nearest point. */
static void choose_mip(Sight *sight, const Surface *surface, const Camera *camera)
{
    int32_t pixel = wide_saturate(((int64_t)sight->nearest * camera->pixel_size) >> 8);
    int32_t texels = wide_saturate(((int64_t)pixel * surface->density) >> 16);
    int32_t mip = 0;
    while (mip < MIP_COUNT - 1 && texels > FIXED16(0.9) << mip)
        mip++;
    sight->mip = mip;
    sight->is_magnified = texels < FIXED16(0.25);
}

/* `along` has the value's change for each of the camera's three rays. A step is half a pixel's
 * worth, since the middle of the screen may lie between two. */
static WideRamp spread(const int64_t along[3], const Camera *camera, Rect area)
{
    return (WideRamp){along[2] * (2 << camera->ray_shift) +
                          along[0] * (2 * area.left + 1 - camera->screen.right) +
                          along[1] * (2 * area.top + 1 - camera->screen.bottom),
                      {2 * along[0], 2 * along[1]}};
}

static int64_t shifted(int64_t value, int down)
{
    return down > 0 ? ((value >> (down - 1)) + 1) >> 1 : (int64_t)((uint64_t)value << -down);
}

/* Steps are cut to 32 bits. One that needs more would cross the whole surface in a pixel. */
static WideRamp rescale(WideRamp ramp, int down)
{
    return (WideRamp){shifted(ramp.corner, down),
                      {(int32_t)shifted(ramp.step[0], down), (int32_t)shifted(ramp.step[1], down)}};
}

static Ramp narrow(WideRamp wide, Rect area)
{
    Ramp ramp = {0, {(uint32_t)wide.step[0], (uint32_t)wide.step[1]}};
    ramp.origin = (uint32_t)wide.corner - ramp_at(&ramp, area.left, area.top);
    return ramp;
}

/* The texels from `*first` to `*end` - 1 hold all that is seen in `rect`, which begins at the
 * ramps' corner. Lines stay lines, so the rectangle's corners decide, unless it reaches the
 * horizon. */
static void find_shown(WideRamp texel, WideRamp nearness, Rect rect, int32_t size, int32_t *first,
                       int32_t *end)
{
    *first = size - 1;
    *end = 1;
    for (int i = 0; i < 4; i++) {
        int32_t x = i & 1 ? rect.right - rect.left : 0;
        int32_t y = i & 2 ? rect.bottom - rect.top : 0;
        int32_t divisor =
            (int32_t)((nearness.corner + nearness.step[0] * x + nearness.step[1] * y) >>
                      TEXEL_RANGE_BITS);
        int32_t dividend = wide_saturate(texel.corner + texel.step[0] * x + texel.step[1] * y);
        if (divisor < 1 << 10) {
            *first = 0;
            *end = size;
            return;
        }
        *first = int_min(*first, int_max(dividend / divisor - 1, 0));
        *end = int_max(*end, int_min(dividend / divisor + 2, size));
    }
}

/* A ray R meets the plane at eye + R * distance / nearness, where nearness = -normal . R. So
 *     texel * nearness = eye's texel * nearness + distance * (axis . R),
 * and both sides are linear in R. Nothing is divided until a pixel is drawn. */
void sight_map(Sight *sight, const Surface *surface, const Camera *camera)
{
    enum { LENGTH_BITS = 10, GUARD_BITS = 4 };
    const Rect area = {sight->rect.left - 1, sight->rect.top - 1, sight->rect.right,
                       sight->rect.bottom};
    choose_mip(sight, surface, camera);

    int32_t along[3];
    for (int i = 0; i < 3; i++)
        along[i] = (int32_t)(-vector_dot(surface->normal, camera->ray[i]) >> 30);
    WideRamp nearness = spread((int64_t[]){along[0], along[1], along[2]}, camera, area);
    int64_t largest = wide_abs(nearness.corner) +
                      wide_abs(nearness.step[0]) * (area.right - area.left + TILE_WIDTH) +
                      wide_abs(nearness.step[1]) * (area.bottom - area.top + BAND_HEIGHT);
    int down = 64 - __builtin_clzll((uint64_t)(largest + (largest >> 8)) | 1 << 16) - 30;
    nearness = rescale(nearness, down);
    sight->nearness = narrow(nearness, area);

    Vector away = vector_subtract(sight->eye, surface->anchor);
    int32_t distance = (int32_t)(vector_dot(surface->normal, away) >> 32); /* 14 fraction bits */
    sight->depth_scale = (uint32_t)wide_saturate(
        shifted(int_max(distance, 0), down + 14 + 16 - (RAY_BITS + 1) - camera->ray_shift));
    sight->is_dome = surface->kind == SURFACE_DOME;
    int32_t first[2];
    int32_t end[2];
    for (int axis = 0; axis < 2; axis++) {
        int32_t eye_texel =
            wide_saturate((vector_dot(surface->axis[axis], away) >> 30) +
                          ((surface->anchor_texel[axis] + sight->drift) >> (16 - LENGTH_BITS)));
        int64_t products[3];
        for (int i = 0; i < 3; i++) {
            int32_t rate = wide_saturate(vector_dot(surface->axis[axis], camera->ray[i]) >> 28);
            products[i] = ((int64_t)eye_texel * along[i] + (int64_t)distance * rate) >>
                          (LENGTH_BITS + TEXEL_RANGE_BITS - GUARD_BITS);
        }
        WideRamp texel = rescale(spread(products, camera, area), down + GUARD_BITS + sight->mip);
        find_shown(texel, nearness, area, (axis ? surface->height : surface->width) >> sight->mip,
                   &first[axis], &end[axis]);
        texel.corner -= nearness.corner * first[axis] >> TEXEL_RANGE_BITS;
        for (int i = 0; i < 2; i++)
            texel.step[i] -= nearness.step[i] * first[axis] >> TEXEL_RANGE_BITS;
        sight->texel[axis] = narrow(texel, area);
    }
    sight->shown = (Rect){first[0], first[1], end[0], end[1]};
}
