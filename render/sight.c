#include "render/sight.h"

#include "render/cover.h"

/* A ramp before it is scaled to fit 32 bits: its value at the sight's corner, and its steps. */
typedef struct WideRamp {
    int64_t corner, step[2];
} WideRamp;

/* The finest level at which a texel is no smaller than a pixel, at the nearest point. */
static int32_t choose_mip(const Sight *sight, const Surface *surface, const Camera *camera)
{
    int32_t pixel = wide_saturate(((int64_t)sight->nearest * camera->pixel_size) >> 24);
    int32_t texels = wide_saturate(((int64_t)pixel * surface->density) >> 16);
    int32_t mip = 0;
    while (mip < MIP_COUNT - 1 && texels > FIXED16(0.9) << mip)
        mip++;
    return mip;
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

static uint32_t shifted(int64_t value, int down)
{
    return down > 0 ? (uint32_t)(((value >> (down - 1)) + 1) >> 1) : (uint32_t)value << -down;
}

static Ramp narrow(WideRamp wide, int down, Rect area)
{
    Ramp ramp = {0, {shifted(wide.step[0], down), shifted(wide.step[1], down)}};
    ramp.origin = shifted(wide.corner, down) - ramp_at(&ramp, area.left, area.top);
    return ramp;
}

/* A ray R meets the plane at eye + R * distance / nearness, where nearness = -normal . R. So
 *     texel * nearness = eye's texel * nearness + distance * (axis . R),
 * and both sides are linear in R. Nothing is divided until a pixel is drawn. */
void sight_map(Sight *sight, const Surface *surface, const Camera *camera)
{
    enum { LENGTH_BITS = 10, GUARD_BITS = 4 };
    Rect area = {sight->rect.left & -TILE_WIDTH, sight->rect.top & -BAND_HEIGHT,
                 sight->rect.right + TILE_WIDTH, sight->rect.bottom + BAND_HEIGHT};
    sight->mip = choose_mip(sight, surface, camera);

    int64_t nearness[3];
    for (int i = 0; i < 3; i++)
        nearness[i] = (int32_t)(-vector_dot(surface->normal, camera->ray[i]) >> 30);
    WideRamp wide = spread(nearness, camera, area);
    int64_t largest = wide_abs(wide.corner) + wide_abs(wide.step[0]) * (area.right - area.left) +
                      wide_abs(wide.step[1]) * (area.bottom - area.top);
    int down = 64 - __builtin_clzll((uint64_t)(largest + (largest >> 8)) | 1 << 8) - 30;
    sight->nearness = narrow(wide, down, area);

    Vector away = vector_subtract(sight->eye, surface->anchor);
    int32_t distance = (int32_t)(vector_dot(surface->normal, away) >> 32); /* 14 fraction bits */
    for (int axis = 0; axis < 2; axis++) {
        int32_t eye_texel = wide_saturate((vector_dot(surface->axis[axis], away) >> 30) +
                                          (surface->anchor_texel[axis] >> (16 - LENGTH_BITS)));
        int64_t texel[3];
        for (int i = 0; i < 3; i++) {
            int32_t rate = wide_saturate(vector_dot(surface->axis[axis], camera->ray[i]) >> 28);
            texel[i] =
                ((int64_t)eye_texel * (int32_t)nearness[i] >> 1) + ((int64_t)distance * rate >> 1);
            texel[i] >>= LENGTH_BITS + TEXEL_RANGE_BITS - GUARD_BITS - 1;
        }
        sight->texel[axis] =
            narrow(spread(texel, camera, area), down + GUARD_BITS + sight->mip, area);
    }
    sight->last_texel[0] = (surface->width >> sight->mip) - 1;
    sight->last_texel[1] = (surface->height >> sight->mip) - 1;
}
