/* Yaw and pitch in Fixed16 degrees, and the directions that they give. */
#pragma once

#include "data/math/vector.h"

/* The same angle, from 0 to under 360. */
static inline Fixed16 angle_wrap(Fixed16 angle)
{
    return (angle % FIXED16(360) + FIXED16(360)) % FIXED16(360);
}

/* The shortest turn from one angle to another, from -180 to under 180. */
static inline Fixed16 angle_between(Fixed16 from, Fixed16 to)
{
    return angle_wrap(angle_wrap(to) - angle_wrap(from) + FIXED16(180)) - FIXED16(180);
}

/* The horizontal Fixed30 unit vector at this yaw. */
static inline Vector angle_heading(Fixed16 yaw)
{
    return vector_make(fixed_cosine(yaw), fixed_sine(yaw), 0);
}

/* The Fixed30 unit vector at this yaw and pitch. */
static inline Vector angle_direction(Fixed16 yaw, Fixed16 pitch)
{
    Vector heading = angle_heading(yaw);
    if (pitch == 0)
        return heading;
    Vector tilted = vector_scale(heading, fixed_cosine(pitch), 30);
    tilted.z = fixed_sine(pitch);
    return tilted;
}

/* The yaw of a direction of any length, from 0 to 360, found by bisection. */
static inline Fixed16 angle_yaw_of(Vector direction)
{
    Fixed16 yaw = direction.y < 0 ? FIXED16(270) : FIXED16(90);
    for (Fixed16 step = FIXED16(45); step > FIXED16_ONE / 256; step /= 2)
        yaw += vector_dot(angle_heading(yaw + FIXED16(90)), direction) > 0 ? step : -step;
    return yaw;
}
