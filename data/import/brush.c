#include "data/import/brush.h"

static bool same_plane(const Linear *a, const Linear *b)
{
    return a->offset == b->offset && a->gradient.x == b->gradient.x &&
           a->gradient.y == b->gradient.y && a->gradient.z == b->gradient.z;
}

/* Undoes the rounding error of cutting a small polygon out of a huge one. */
static void snap_to_grid(Polygon *polygon)
{
    for (int i = 0; i < polygon->count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            double *value = &polygon->points[i].axis[axis];
            if (fabs(*value - rint(*value)) < 1e-8)
                *value = rint(*value) + 0.0;
        }
    }
}

Polygon brush_side_polygon(const Linear *planes, int count, int index)
{
    Polygon polygon = polygon_of_plane(&planes[index]);
    for (int i = 0; i < count && polygon.count; i++) {
        if (i < index && same_plane(&planes[i], &planes[index]))
            polygon_free(&polygon);
        else if (i != index)
            polygon_clip(&polygon, &planes[i]);
    }
    snap_to_grid(&polygon);
    return polygon;
}

static void move_linear(Linear *linear, Point offset)
{
    linear->offset -= point_dot(linear->gradient, offset);
}

void brush_move(SceneBrush *brush, Point offset)
{
    brush->bounds = bounds_move(brush->bounds, offset);
    FOR_EACH (side, brush->sides) {
        move_linear(&side->plane, offset);
        move_linear(&side->mapping[0], offset);
        move_linear(&side->mapping[1], offset);
        for (int i = 0; i < side->polygon.count; i++)
            side->polygon.points[i] = point_add(side->polygon.points[i], offset);
    }
}

bool brush_crosses_upright(const SceneBrush *brush, Point from, double height)
{
    double enter = 0;
    double leave = height;
    FOR_EACH (side, brush->sides) {
        double outside = linear_at(&side->plane, from);
        double rise = side->plane.gradient.z;
        if (rise > 0)
            leave = fmin(leave, -outside / rise);
        else if (rise < 0)
            enter = fmax(enter, -outside / rise);
        else if (outside > 0)
            return false;
    }
    return enter < leave;
}
