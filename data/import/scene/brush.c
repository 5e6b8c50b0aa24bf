#include "data/import/scene/brush.h"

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

/* Consumes `polygon`. */
static void add_side(SceneBrush *brush, const Linear *plane, Polygon polygon)
{
    if (!polygon.count)
        return;
    polygon_include(&polygon, &brush->bounds);
    arrput(brush->sides, ((SceneSide){.plane = *plane, .polygon = polygon}));
}

SceneBrush brush_of_bounds(const Bounds *bounds)
{
    SceneBrush brush = {.bounds = bounds_empty()};
    if (!bounds_near(bounds, bounds, -POLYGON_EPSILON))
        return brush;
    Linear planes[BOUNDS_SIDES];
    for (int i = 0; i < BOUNDS_SIDES; i++)
        planes[i] = bounds_side(bounds, i);
    for (int i = 0; i < BOUNDS_SIDES; i++)
        add_side(&brush, &planes[i], brush_side_polygon(planes, BOUNDS_SIDES, i));
    return brush;
}

SceneBrush brush_copy(const SceneBrush *brush)
{
    SceneBrush copy = {.bounds = bounds_empty()};
    FOR_EACH (side, brush->sides)
        add_side(&copy, &side->plane, polygon_copy(side->polygon.points, side->polygon.count));
    return copy;
}

DistanceRange brush_distances(const SceneBrush *brush, const Linear *plane)
{
    DistanceRange all = {INFINITY, -INFINITY};
    FOR_EACH (side, brush->sides) {
        DistanceRange own = polygon_distances(&side->polygon, plane);
        all.low = own.low < all.low ? own.low : all.low;
        all.high = own.high > all.high ? own.high : all.high;
    }
    return all;
}

void brush_split(SceneBrush brush, const Linear *plane, double thinnest, SceneBrush *front,
                 SceneBrush *back)
{
    DistanceRange range = brush_distances(&brush, plane);
    *front = *back = (SceneBrush){.bounds = bounds_empty()};
    if (range.high < thinnest || range.low > -thinnest) {
        *(range.high > -range.low ? front : back) = brush;
        return;
    }
    Polygon cut = polygon_of_plane(plane);
    FOR_EACH (side, brush.sides) {
        Polygon pieces[2];
        polygon_clip(&cut, &side->plane);
        polygon_split(side->polygon, plane, &pieces[SIDE_FRONT], &pieces[SIDE_BACK]);
        add_side(front, &side->plane, pieces[SIDE_FRONT]);
        add_side(back, &side->plane, pieces[SIDE_BACK]);
    }
    arrfree(brush.sides);
    snap_to_grid(&cut);
    add_side(back, plane, polygon_copy(cut.points, cut.count));
    Linear opposite = linear_negate(*plane);
    polygon_reverse(&cut);
    add_side(front, &opposite, cut);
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

bool brush_crosses_vertical(const SceneBrush *brush, Point from, double height)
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
