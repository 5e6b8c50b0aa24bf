#include "data/import/scene/bevels.h"

/* Planes whose normals are this near each other part by less than 1/64 unit across the largest
 * level. */
#define SAME_NORMAL 4e-7

static bool is_new(const Linear *planes, Point normal)
{
    for (int i = 0; i < 3; i++)
        if (hypot(normal.axis[(i + 1) % 3], normal.axis[(i + 2) % 3]) < SAME_NORMAL)
            return false;
    FOR_EACH (plane, planes)
        if (point_length(point_subtract(plane->gradient, normal)) < SAME_NORMAL)
            return false;
    return true;
}

static bool lies_behind(const SceneBrush *brush, const Linear *plane)
{
    FOR_EACH (side, brush->sides)
        if (polygon_classify(&side->polygon, plane) & PLANE_FRONT)
            return false;
    return true;
}

/* Adds the bevels along one edge. The two sides that share an edge run along it in opposite
 * directions, so between them they try both facings of each plane. */
static void bevel_edge(Linear **planes, const SceneBrush *brush, Point from, Point to)
{
    for (int i = 0; i < 3; i++) {
        Point axis = {0};
        axis.axis[i] = 1;
        Point cross = point_cross(point_subtract(to, from), axis);
        if (point_length(cross) < POLYGON_EPSILON)
            continue;
        Point normal = point_unit(cross);
        Linear bevel = {normal, -point_dot(normal, from)};
        if (lies_behind(brush, &bevel) && is_new(*planes, normal))
            arrput(*planes, bevel);
    }
}

Linear *bevels_of_brush(const SceneBrush *brush)
{
    Linear *planes = NULL;
    FOR_EACH (side, brush->sides)
        if (is_new(planes, side->plane.gradient))
            arrput(planes, side->plane);
    FOR_EACH (side, brush->sides) {
        const Polygon *polygon = &side->polygon;
        for (int i = 0; i < polygon->count; i++)
            bevel_edge(&planes, brush, polygon->points[i],
                       polygon->points[(i + 1) % polygon->count]);
    }
    return planes;
}
