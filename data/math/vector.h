/* Vectors, planes and axis-aligned bounding boxes (AABBs) in fixed point. In the world Z is up. */
#pragma once

#include "data/math/fixed.h"

/* A point or a direction. It is in Fixed16 units unless its user names another format. */
typedef union Vector {
    struct {
        int32_t x, y, z;
    };
    int32_t axis[3];
} Vector;

/* The points whose dot product with `normal` is `distance`. The normal points to the front. */
typedef struct Plane {
    Vector normal; /* Fixed30, of length 1 */
    Fixed16 distance;
} Plane;

/* An axis-aligned box, by its least and greatest corners. */
typedef struct Box {
    Vector low, high;
} Box;

/* The position and direction of an eye. Yaw is in degrees anticlockwise from +X, and pitch in
 * degrees upward. */
typedef struct Pose {
    Vector position;
    Fixed16 yaw, pitch;
} Pose;

static inline Vector vector_make(int32_t x, int32_t y, int32_t z)
{
    return (Vector){{x, y, z}};
}

static inline Vector vector_add(Vector a, Vector b)
{
    return vector_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vector vector_subtract(Vector a, Vector b)
{
    return vector_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vector vector_negate(Vector v)
{
    return vector_make(-v.x, -v.y, -v.z);
}

/* Multiplies by `factor` and drops `bits` fraction bits. */
static inline Vector vector_scale(Vector v, int32_t factor, int bits)
{
    return vector_make(fixed_multiply(v.x, factor, bits), fixed_multiply(v.y, factor, bits),
                       fixed_multiply(v.z, factor, bits));
}

/* As vector_scale(), but rounded to the nearest, so that errors do not add up in one direction. */
static inline Vector vector_scale_nearest(Vector v, int32_t factor, int bits)
{
    for (int i = 0; i < 3; i++)
        v.axis[i] = (int32_t)(((int64_t)v.axis[i] * factor + ((int64_t)1 << (bits - 1))) >> bits);
    return v;
}

/* The dot product, which has the fraction bits of both vectors together. */
static inline int64_t vector_dot(Vector a, Vector b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y + (int64_t)a.z * b.z;
}

/* The cross product, less `bits` fraction bits. */
Vector vector_cross(Vector a, Vector b, int bits);

/* The length, in the vector's own format. Saturates. */
int32_t vector_length(Vector v);

/* The Fixed30 unit vector along `v`, or zero if `v` is zero. */
Vector vector_unit(Vector v);

/* The signed distance of `point` in front of `plane`, rounded down. Saturates. */
static inline Fixed16 plane_height(const Plane *plane, Vector point)
{
    return wide_saturate((vector_dot(plane->normal, point) >> 30) - plane->distance);
}

static inline Box box_move(Box box, Vector offset)
{
    return (Box){vector_add(box.low, offset), vector_add(box.high, offset)};
}

static inline Box box_grow(Box box, Vector margin)
{
    return (Box){vector_subtract(box.low, margin), vector_add(box.high, margin)};
}

/* The box around all that `box` passes through as it goes by `move`. */
static inline Box box_stretch(Box box, Vector move)
{
    Vector back = vector_make(int_min(move.x, 0), int_min(move.y, 0), int_min(move.z, 0));
    return (Box){vector_add(box.low, back), vector_add(box.high, vector_subtract(move, back))};
}

/* Boxes that only touch count as overlapping. */
static inline bool box_overlaps(const Box *a, const Box *b)
{
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y && a->low.z <= b->high.z && b->low.z <= a->high.z;
}

/* The least and greatest plane_height() of any point of a box. */
void box_heights(const Box *box, const Plane *plane, Fixed16 *lowest, Fixed16 *highest);
