/* Affine transforms in double precision: what becomes a Matrix once it is baked. */
#pragma once

#include "data/import/geometry/real.h"
#include "data/math/matrix.h"

typedef struct Affine {
    Linear to[3]; /* to[N] computes axis N of the result */
} Affine;

Affine affine_scale(Point scale);
Affine affine_uniform_scale(double scale);
Affine affine_translation(Point offset);

/* A rotation about axis 0, 1 or 2, in the same sense as matrix_rotation(). */
Affine affine_rotation(int axis, double degrees);

/* The transform that does `first` and then `second`. */
Affine affine_then(Affine first, Affine second);
Affine affine_inverse(const Affine *affine);

/* Negative if the transform mirrors, and 0 if it is singular. */
double affine_determinant(const Affine *affine);

/* The largest factor by which the transform scales any of the three axes. */
double affine_max_scale(const Affine *affine);

static inline Point affine_point(const Affine *affine, Point p)
{
    return point_make(linear_at(&affine->to[0], p), linear_at(&affine->to[1], p),
                      linear_at(&affine->to[2], p));
}

/* Transforms a normal by the inverse transpose. The result has length 1, or is zero. */
Point affine_normal(const Affine *affine, Point normal);

Bounds affine_bounds(const Affine *affine, const Bounds *bounds);
Matrix affine_fixed(const Affine *affine);
