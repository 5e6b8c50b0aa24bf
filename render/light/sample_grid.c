#include "render/light/sample_grid.h"

SampleGrid grid_make(const Surface *surface, Vector origin)
{
    enum { TO_STEP = 16 - GRID_STEP_BITS };
    const Fixed16 longest_texel = FIXED16(32); /* so that no sum overflows */
    SampleGrid grid = {.corner = vector_subtract(vector_scale(surface->anchor, 1, TO_STEP),
                                                 vector_scale(origin, 1, TO_STEP))};
    for (int axis = 0; axis < 2; axis++) {
        /* One texel along this axis is a move that leaves the other coordinate alone. */
        Vector way = vector_cross(surface->axis[!axis], surface->normal, 30);
        int64_t rate = vector_dot(way, surface->axis[axis]) >> 16; /* with 32 fraction bits */
        Vector texel = {0};
        for (int i = 0; i < 3 && rate; i++)
            texel.axis[i] = int_clamp(wide_saturate((int64_t)way.axis[i] * FIXED24_ONE / rate),
                                      -longest_texel, longest_texel);
        grid.step[axis] = vector_scale(texel, 1 << surface->light_shift, TO_STEP);
        grid.corner = vector_subtract(
            grid.corner, vector_scale(texel, surface->anchor_texel[axis], 16 + TO_STEP));
    }
    return grid;
}
