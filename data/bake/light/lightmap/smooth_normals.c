#include "data/bake/light/lightmap/smooth_normals.h"

#define TOUCHING 0.1

static double smooth_angle(const Scene *scene, const Sheet *sheet)
{
    return sheet->brush < 0 ? 0 : scene->brushes[sheet->brush].shading.smooth_angle;
}

Curves curves_create(const Draft *draft, const Scene *scene)
{
    Bounds *boxes = NULL;
    FOR_EACH (sheet, draft->sheets) {
        arrput(boxes, bounds_empty());
        if (smooth_angle(scene, sheet) > 0)
            polygon_include(&sheet->polygon, &arrlast(boxes));
    }
    return (Curves){scene, draft->sheets, box_tree_create(boxes)};
}

void curves_free(Curves *curves)
{
    box_tree_free(&curves->smooth);
}

/* The angle that `sheet` fills around `point`: 0 unless the point is on its rim. */
static double angle_around(const Sheet *sheet, Point point)
{
    if (fabs(linear_at(&sheet->plane, point)) > TOUCHING)
        return 0;
    const Polygon *polygon = &sheet->polygon;
    Point outwards[2];
    int touched = 0;
    for (int i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        Point edge = point_subtract(polygon->points[i], polygon->points[before]);
        Point outward = point_unit(point_cross(edge, sheet->plane.gradient));
        double beyond = point_dot(outward, point_subtract(point, polygon->points[i]));
        if (beyond > TOUCHING)
            return 0;
        if (beyond > -TOUCHING)
            outwards[touched++ > 0] = outward;
    }
    if (touched < 2)
        return touched * M_PI;
    return M_PI - acos(fmin(fmax(point_dot(outwards[0], outwards[1]), -1), 1));
}

/* Each sheet at a corner counts by its angle there, so it does not matter how faces were cut. */
static Point lean_at_corner(const Curves *curves, const Sheet *sheet, const int *others,
                            Point corner)
{
    const Scene *scene = curves->scene;
    Point normal = sheet->plane.gradient, sum = point_scale(normal, 1e-6);
    double least_cosine = cos(smooth_angle(scene, sheet) * (M_PI / 180)) - 1e-6;
    FOR_EACH (index, others) {
        const Sheet *other = &curves->sheets[*index];
        if (point_dot(other->plane.gradient, normal) >= least_cosine &&
            scene->brushes[other->brush].mover == scene->brushes[sheet->brush].mover)
            sum = point_along(sum, other->plane.gradient, angle_around(other, corner));
    }
    return point_subtract(point_unit(sum), normal);
}

/* A linear function carries on past the polygon's rim, where many samples of a narrow sheet are.
 * By Green's theorem, its gradient is the sum around the rim of value times outward normal. */
bool curves_find_lean(const Curves *curves, const Sheet *sheet, Lean *lean)
{
    if (smooth_angle(curves->scene, sheet) <= 0)
        return false;
    const Polygon *polygon = &sheet->polygon;
    int count = polygon->count;
    int *others =
        box_tree_find(&curves->smooth, &curves->smooth.boxes[sheet - curves->sheets], TOUCHING);
    double area = fmax(point_length(polygon_area_normal(polygon)), 1e-6), most = 0;
    *lean = (Lean){0};
    for (int i = 0; i < count; i++) {
        Point value = lean_at_corner(curves, sheet, others, polygon->points[i]);
        Point chord = point_subtract(polygon->points[(i + 1) % count],
                                     polygon->points[(i + count - 1) % count]);
        Point outward = point_scale(point_cross(chord, sheet->plane.gradient), 0.5 / area);
        for (int axis = 0; axis < 3; axis++) {
            Linear *linear = &lean->axis[axis];
            linear->gradient = point_along(linear->gradient, outward, value.axis[axis]);
            linear->offset += value.axis[axis] / count;
        }
        most = fmax(most, point_length(value));
    }
    for (int axis = 0; axis < 3; axis++)
        lean->axis[axis].offset -= point_dot(lean->axis[axis].gradient, polygon_centre(polygon));
    arrfree(others);
    return most > 1e-3;
}

Point curves_normal_at(const Sheet *sheet, const Lean *lean, Point point)
{
    Point offset;
    for (int axis = 0; axis < 3; axis++)
        offset.axis[axis] = linear_at(&lean->axis[axis], point);
    return point_unit(
        point_along(sheet->plane.gradient, offset, 0.8 / fmax(point_length(offset), 0.8)));
}
