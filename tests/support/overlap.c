#include "tests/support/overlap.h"

static double depth_along(const SceneBrush *brush, const Bounds *box, Point axis)
{
    if (point_length(axis) < 1e-6)
        return INFINITY;
    axis = point_unit(axis);
    Point middle = point_scale(point_add(box->low, box->high), 0.5);
    double reach = 0, least = INFINITY, most = -INFINITY;
    for (int i = 0; i < 3; i++)
        reach += fabs(axis.axis[i]) * (box->high.axis[i] - middle.axis[i]);
    FOR_EACH (side, brush->sides)
        for (int i = 0; i < side->polygon.count; i++) {
            double along = point_dot(axis, point_subtract(side->polygon.points[i], middle));
            least = along < least ? along : least;
            most = along > most ? along : most;
        }
    return fmin(most + reach, reach - least);
}

double overlap_depth(const SceneBrush *brush, const Bounds *box)
{
    static const Point axes[] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};
    if (!bounds_near(&brush->bounds, box, 0))
        return 0;
    double depth = INFINITY;
    for (int i = 0; i < 3; i++)
        depth = fmin(depth, depth_along(brush, box, axes[i]));
    for (int s = 0; s < COUNT(brush->sides) && depth > 0; s++)
        depth = fmin(depth, depth_along(brush, box, brush->sides[s].plane.gradient));
    FOR_EACH (side, brush->sides)
        for (int i = 0; i < side->polygon.count && depth > 0; i++) {
            const Point *points = side->polygon.points;
            Point edge = point_subtract(points[(i + 1) % side->polygon.count], points[i]);
            for (int j = 0; j < 3; j++)
                depth = fmin(depth, depth_along(brush, box, point_cross(edge, axes[j])));
        }
    return fmax(depth, 0);
}
