#include "render/view/camera.h"

#include "render/view/view.h"

static Fixed24 half_angle_tangent(Fixed16 degrees)
{
    return fixed_divide(fixed_sine(degrees / 2), fixed_cosine(degrees / 2), 24);
}

/* The tangents of half the horizontal and half the vertical field of view. */
static void measure_view(Fixed24 tangent[2], Fixed16 fov, int32_t width, int32_t height)
{
    const Fixed24 least = FIXED24_ONE / 128;
    const Fixed24 most = 6 * FIXED24_ONE;
    Fixed24 horizontal =
        fov ? half_angle_tangent(int_clamp(fov, FIXED16(FOV_LEAST), FIXED16(FOV_MOST)))
            : int_max(FIXED24_ONE, fixed_divide(3 * width, 4 * height, 24));
    tangent[0] = int_clamp(horizontal, least, most);
    tangent[1] = int_clamp(wide_saturate((int64_t)tangent[0] * height / width), least, 2 * most);
}

Camera camera_make(Pose pose, Fixed16 fov, int32_t width, int32_t height, bool tall_pixels,
                   bool tall_level)
{
    Camera camera = {.screen = {0, 0, width, height}, .eye = pose.position};
    Fixed24 tangent[2];
    measure_view(tangent, fov, 5 * width, (tall_pixels ? 6 : 5) * height);
    tangent[1] -= tall_level ? tangent[1] / 6 : 0;

    /* Undo the yaw, which leaves the view along +Y, then the pitch, and tip +Y onto +Z. */
    Matrix turn = matrix_concatenate(matrix_rotation(2, FIXED16(90) - pose.yaw % FIXED16(360)),
                                     matrix_rotation(0, FIXED16(90) - pose.pitch % FIXED16(360)));

    /* No axis keeps more than half its length, so any point of a level fits in clip space. */
    Fixed24 depth = int_min(FIXED24_ONE, int_min(tangent[0], tangent[1])) / 2;
    Matrix squeeze = matrix_scale(fixed_divide(depth, tangent[0], 24),
                                  fixed_divide(depth, tangent[1], 24), depth);
    camera.to_clip = matrix_concatenate(matrix_translation(vector_negate(pose.position)),
                                        matrix_concatenate(turn, squeeze));

    const int32_t size[2] = {width, height};
    while (4 << camera.ray_shift <= int_min(width, height))
        camera.ray_shift++;
    for (int i = 0; i < 2; i++) {
        Fixed24 step = (Fixed24)(((int64_t)tangent[i] << (camera.ray_shift + 1)) / size[i]);
        camera.ray[i] = vector_scale(turn.column[i], step, 2 * 24 - RAY_BITS);
    }
    camera.ray[2] = vector_scale(turn.column[2], FIXED24_ONE, 2 * 24 - RAY_BITS);
    camera.depth_scale = fixed_divide(FIXED24_ONE, depth, 16);
    camera.pixel_size = 2 * tangent[0] / width;
    return camera;
}

Camera camera_for_object(const Camera *camera, Vector offset)
{
    Camera moved = *camera;
    moved.eye = vector_subtract(camera->eye, offset);
    moved.to_clip = matrix_concatenate(matrix_translation(offset), camera->to_clip);
    return moved;
}
