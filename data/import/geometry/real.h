/* Vectors, planes and bounding boxes in double precision, for the importers and the baker. */
#pragma once

#include <math.h>

#include "data/math/vector.h"

typedef union Point {
    struct {
        double x, y, z;
    };
    double axis[3];
} Point;

/* A linear function of position. As a plane, `gradient` has length 1 and points to the front. */
typedef struct Linear {
    Point gradient;
    double offset;
} Linear;

/* An axis-aligned bounding box. */
typedef struct Bounds {
    Point low, high;
} Bounds;

static inline Point point_make(double x, double y, double z)
{
    return (Point){{x, y, z}};
}

static inline Point point_add(Point a, Point b)
{
    return point_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Point point_subtract(Point a, Point b)
{
    return point_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Point point_scale(Point p, double factor)
{
    return point_make(p.x * factor, p.y * factor, p.z * factor);
}

/* `from`, moved by `distance` times `direction`. */
static inline Point point_along(Point from, Point direction, double distance)
{
    return point_add(from, point_scale(direction, distance));
}

static inline double point_dot(Point a, Point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Point point_cross(Point a, Point b)
{
    return point_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double point_length(Point p)
{
    return sqrt(point_dot(p, p));
}

/* Normalises `p`. The zero vector stays zero. */
static inline Point point_unit(Point p)
{
    double length = point_length(p);
    return length > 0 ? point_scale(p, 1 / length) : p;
}

/* Clamps each coordinate to within `limit` of 0. */
static inline Point point_clamp(Point p, double limit)
{
    for (int i = 0; i < 3; i++)
        p.axis[i] = fmin(fmax(p.axis[i], -limit), limit);
    return p;
}

/* Clamps `value` from `least` to `most`, and rounds it to a Fixed16. */
static inline Fixed16 real_fixed(double value, double least, double most)
{
    return (Fixed16)lrint(fmin(fmax(value, least), most) * FIXED16_ONE);
}

/* Rounds to a vector with `bits` fraction bits. */
static inline Vector point_fixed(Point p, int bits)
{
    p = point_scale(p, (double)(1L << bits));
    return vector_make((int32_t)lrint(p.x), (int32_t)lrint(p.y), (int32_t)lrint(p.z));
}

static inline double linear_at(const Linear *linear, Point p)
{
    return point_dot(linear->gradient, p) + linear->offset;
}

static inline Linear linear_negate(Linear linear)
{
    return (Linear){point_scale(linear.gradient, -1), -linear.offset};
}

static inline Plane linear_fixed_plane(const Linear *plane)
{
    return (Plane){point_fixed(plane->gradient, 30), (Fixed16)lrint(-plane->offset * FIXED16_ONE)};
}

static inline Bounds bounds_empty(void)
{
    return (Bounds){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};
}

static inline void bounds_include(Bounds *bounds, Point p)
{
    for (int i = 0; i < 3; i++) {
        bounds->low.axis[i] = p.axis[i] < bounds->low.axis[i] ? p.axis[i] : bounds->low.axis[i];
        bounds->high.axis[i] = p.axis[i] > bounds->high.axis[i] ? p.axis[i] : bounds->high.axis[i];
    }
}

static inline void bounds_join(Bounds *bounds, const Bounds *other)
{
    bounds_include(bounds, other->low);
    bounds_include(bounds, other->high);
}

static inline Point bounds_middle(const Bounds *bounds)
{
    return point_scale(point_add(bounds->low, bounds->high), 0.5);
}

static inline Point bounds_size(const Bounds *bounds)
{
    return point_subtract(bounds->high, bounds->low);
}

static inline int bounds_longest_axis(const Bounds *bounds)
{
    Point size = bounds_size(bounds);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

static inline Bounds bounds_move(Bounds bounds, Point offset)
{
    return (Bounds){point_add(bounds.low, offset), point_add(bounds.high, offset)};
}

static inline Bounds bounds_grow(Bounds bounds, double margin)
{
    Point step = point_make(margin, margin, margin);
    return (Bounds){point_subtract(bounds.low, step), point_add(bounds.high, step)};
}

/* The part of `bounds` that is within `extent` of 0 on every axis. */
static inline Bounds bounds_within(Bounds bounds, double extent)
{
    for (int i = 0; i < 3; i++) {
        bounds.low.axis[i] = fmax(bounds.low.axis[i], -extent);
        bounds.high.axis[i] = fmin(bounds.high.axis[i], extent);
    }
    return bounds;
}

enum { BOUNDS_SIDES = 6 };

/* The plane of one of a box's sides, facing outward. Sides go -X, +X, -Y, +Y, -Z, +Z. */
static inline Linear bounds_side(const Bounds *bounds, int side)
{
    int axis = side / 2;
    Linear plane = {.offset = side % 2 ? -bounds->high.axis[axis] : bounds->low.axis[axis]};
    plane.gradient.axis[axis] = side % 2 ? 1 : -1;
    return plane;
}

/* Whether two boxes come within `margin` of each other. A negative margin asks for an overlap. */
static inline bool bounds_near(const Bounds *a, const Bounds *b, double margin)
{
    for (int i = 0; i < 3; i++)
        if (a->low.axis[i] > b->high.axis[i] + margin || b->low.axis[i] > a->high.axis[i] + margin)
            return false;
    return true;
}

static inline Box bounds_fixed(const Bounds *bounds)
{
    return (Box){point_fixed(bounds->low, 16), point_fixed(bounds->high, 16)};
}
