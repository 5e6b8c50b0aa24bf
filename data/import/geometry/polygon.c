#include "data/import/geometry/polygon.h"

#include <stdlib.h>
#include <string.h>

#include "data/level/cells.h"

Polygon polygon_of_plane(const Linear *plane)
{
    const double radius = 4.0 * LEVEL_EXTENT;
    Point normal = plane->gradient;
    Point hint = fabs(normal.z) < 0.7 ? point_make(0, 0, 1) : point_make(1, 0, 0);
    Point right = point_scale(point_unit(point_cross(hint, normal)), radius);
    Point up = point_cross(normal, right);
    Point middle = point_scale(normal, -plane->offset);
    Point points[] = {point_add(middle, right), point_add(middle, up),
                      point_subtract(middle, right), point_subtract(middle, up)};
    return polygon_copy(points, 4);
}

Polygon polygon_copy(const Point *points, int count)
{
    if (count < 3)
        return (Polygon){0};
    Point *copy = malloc(count * sizeof *copy);
    if (!copy)
        abort();
    return (Polygon){memcpy(copy, points, count * sizeof *copy), count};
}

void polygon_free(Polygon *polygon)
{
    free(polygon->points);
    *polygon = (Polygon){0};
}

void polygon_reverse(Polygon *polygon)
{
    for (int i = 0, j = polygon->count - 1; i < j; i++, j--) {
        Point first = polygon->points[i];
        polygon->points[i] = polygon->points[j];
        polygon->points[j] = first;
    }
}

PlaneSide polygon_classify(const Polygon *polygon, const Linear *plane)
{
    unsigned side = PLANE_ON;
    for (int i = 0; i < polygon->count; i++) {
        double distance = linear_at(plane, polygon->points[i]);
        side |= (distance > POLYGON_EPSILON ? PLANE_FRONT : 0) |
                (distance < -POLYGON_EPSILON ? PLANE_BACK : 0);
    }
    return (PlaneSide)side;
}

DistanceRange polygon_distances(const Polygon *polygon, const Linear *plane)
{
    DistanceRange range = {INFINITY, -INFINITY};
    for (int i = 0; i < polygon->count; i++) {
        double distance = linear_at(plane, polygon->points[i]);
        range.low = distance < range.low ? distance : range.low;
        range.high = distance > range.high ? distance : range.high;
    }
    return range;
}

/* The part of `polygon` behind the plane if `sign` is 1, and in front of it if `sign` is -1. */
static Polygon clip_to_side(const Polygon *polygon, const Linear *plane, double sign)
{
    Point kept[2 * polygon->count];
    int count = 0;
    Point from = polygon->points[polygon->count - 1];
    double from_distance = sign * linear_at(plane, from);
    for (int i = 0; i < polygon->count; i++) {
        Point to = polygon->points[i];
        double to_distance = sign * linear_at(plane, to);
        if (from_distance * to_distance < 0 && fabs(from_distance) > POLYGON_EPSILON &&
            fabs(to_distance) > POLYGON_EPSILON)
            kept[count++] = point_along(from, point_subtract(to, from),
                                        from_distance / (from_distance - to_distance));
        if (to_distance <= POLYGON_EPSILON)
            kept[count++] = to;
        from = to;
        from_distance = to_distance;
    }
    return polygon_copy(kept, count);
}

void polygon_split(Polygon polygon, const Linear *plane, Polygon *front, Polygon *back)
{
    PlaneSide side = polygon_classify(&polygon, plane);
    if (side == PLANE_SPANNING) {
        *front = clip_to_side(&polygon, plane, -1);
        *back = clip_to_side(&polygon, plane, 1);
        polygon_free(&polygon);
    } else {
        *front = side == PLANE_FRONT ? polygon : (Polygon){0};
        *back = side == PLANE_FRONT ? (Polygon){0} : polygon;
    }
}

void polygon_clip(Polygon *polygon, const Linear *plane)
{
    PlaneSide side = polygon_classify(polygon, plane);
    if (side & PLANE_FRONT) {
        Polygon back = side == PLANE_SPANNING ? clip_to_side(polygon, plane, 1) : (Polygon){0};
        polygon_free(polygon);
        *polygon = back;
    }
}

Point polygon_area_normal(const Polygon *polygon)
{
    Point sum = {0};
    for (int i = 2; i < polygon->count; i++)
        sum = point_add(sum, point_cross(point_subtract(polygon->points[i - 1], polygon->points[0]),
                                         point_subtract(polygon->points[i], polygon->points[0])));
    return point_scale(sum, 0.5);
}

Point polygon_centre(const Polygon *polygon)
{
    Point sum = {0};
    for (int i = 0; i < polygon->count; i++)
        sum = point_add(sum, polygon->points[i]);
    return point_scale(sum, 1.0 / polygon->count);
}

void polygon_include(const Polygon *polygon, Bounds *bounds)
{
    for (int i = 0; i < polygon->count; i++)
        bounds_include(bounds, polygon->points[i]);
}

Linear polygon_fit_triangle(Point points[3], const double values[3])
{
    Point normal = polygon_area_normal(&(Polygon){points, 3}), gradient = {0};
    for (int i = 1; i < 3; i++) {
        Point inward =
            point_cross(normal, point_subtract(points[(i + 2) % 3], points[(i + 1) % 3]));
        gradient = point_along(gradient, inward,
                               (values[i] - values[0]) / (2 * point_dot(normal, normal)));
    }
    return (Linear){gradient, values[0] - point_dot(gradient, points[0])};
}
