/* Convex polygons (windings) in double precision, anticlockwise seen from the front, and their
 * clipping by planes. */
#pragma once

#include "data/import/geometry/real.h"

/* A point nearer than this to a plane, in units, is on it. */
#define POLYGON_EPSILON 1e-4

/* A polygon owns its points, and is empty if `count` is 0. */
typedef struct Polygon {
    Point *points;
    int count;
} Polygon;

/* Where a polygon lies. PLANE_FRONT and PLANE_BACK are bits, and PLANE_SPANNING has both. */
typedef enum PlaneSide { PLANE_ON, PLANE_FRONT, PLANE_BACK, PLANE_SPANNING } PlaneSide;
_Static_assert(PLANE_SPANNING == (PLANE_FRONT | PLANE_BACK), "the sides are bits");

/* A square in `plane` that is larger than any level. */
Polygon polygon_of_plane(const Linear *plane);
Polygon polygon_copy(const Point *points, int count);
void polygon_free(Polygon *polygon);
void polygon_reverse(Polygon *polygon);

PlaneSide polygon_classify(const Polygon *polygon, const Linear *plane);

/* The least and greatest signed distances of some points from a plane. */
typedef struct DistanceRange {
    double low, high;
} DistanceRange;

DistanceRange polygon_distances(const Polygon *polygon, const Linear *plane);

/* Consumes `polygon`, and gives its parts in front of and behind `plane`; either may be empty.
 * A polygon in the plane goes behind. */
void polygon_split(Polygon polygon, const Linear *plane, Polygon *front, Polygon *back);

/* Keeps the part of `polygon` that is behind or on `plane`. */
void polygon_clip(Polygon *polygon, const Linear *plane);

/* The normal by Newell's method. Its length is the polygon's area. */
Point polygon_area_normal(const Polygon *polygon);
Point polygon_centre(const Polygon *polygon);
void polygon_include(const Polygon *polygon, Bounds *bounds);

/* The linear function that has `values` at the corners of a triangle, and is constant along its
 * normal. */
Linear polygon_fit_triangle(Point points[3], const double values[3]);
