/* The camera: the transforms from an object, through the world, to clip space and the screen. It
 * looks along +Z, with +X to the right and +Y down. */
#pragma once

#include "data/math/matrix.h"
#include "render/view/rect.h"

enum { RAY_BITS = 26 };

typedef struct Camera {
    Rect screen;
    Vector eye;

    /* Into clip space, which is camera space scaled so that the view frustum is |x| <= z and |y| <=
     * z. */
    Matrix to_clip;
    Fixed16 depth_scale; /* clip-space z times this is depth */

    /* The ray of a pixel, in the world, is ray[2] plus ray[0] for each 1 << ray_shift pixels right
     * of the middle, plus ray[1] for each as many down. They have RAY_BITS fraction bits. */
    Vector ray[3];
    int ray_shift;

    Fixed24 pixel_size; /* the width of a pixel, for each unit of depth */
} Camera;

/* `fov` is horizontal, in degrees; 0 gives the view of 90 degrees at 4:3, widened to fit. Pixels
 * that are `tall_pixels` are 1.2 times as tall as wide, and a `tall_level` is drawn stretched by as
 * much. */
Camera camera_make(Pose pose, Fixed16 fov, int32_t width, int32_t height, bool tall_pixels,
                   bool tall_level);

/* The camera as it is in the space of an object that stands at `offset` in the world. */
Camera camera_for_object(const Camera *camera, Vector offset);

/* The depth of a point in whole units, from its clip-space z. */
static inline int32_t camera_depth(const Camera *camera, Fixed16 clip_z)
{
    return fixed_multiply(clip_z, camera->depth_scale, 2 * 16);
}
