#include "data/bake/light/lightmap/smooth_normals.h"

#define TOUCHING 0.1

static double smooth_angle(const Scene *scene, const BakeSurface *bake_surface)
{
    return bake_surface->brush < 0 ? 0 : scene->brushes[bake_surface->brush].shading.smooth_angle;
}

SmoothNormals smooth_normals_create(const Draft *draft, const Scene *scene)
{
    Bounds *boxes = NULL;
    FOR_EACH (bake_surface, draft->bake_surfaces) {
        arrput(boxes, bounds_empty());
        if (smooth_angle(scene, bake_surface) > 0)
            polygon_include(&bake_surface->polygon, &arrlast(boxes));
    }
    return (SmoothNormals){scene, draft->bake_surfaces, bvh_create(boxes)};
}

void smooth_normals_free(SmoothNormals *smooth_normals)
{
    bvh_free(&smooth_normals->smooth);
}

/* The angle that `bake_surface` fills around `point`: 0 unless the point is on its rim. */
static double angle_around(const BakeSurface *bake_surface, Point point)
{
    if (fabs(linear_at(&bake_surface->plane, point)) > TOUCHING)
        return 0;
    const Polygon *polygon = &bake_surface->polygon;
    Point outwards[2];
    int touched = 0;
    for (int i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        Point edge = point_subtract(polygon->points[i], polygon->points[before]);
        Point outward = point_unit(point_cross(edge, bake_surface->plane.gradient));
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

/* How far the smooth normal at a corner is from the plane's. Each surface at the corner counts by
 * its angle there, so it does not matter how faces were cut. */
static Point normal_offset_at_corner(const SmoothNormals *smooth_normals,
                                     const BakeSurface *bake_surface, const int *others,
                                     Point corner)
{
    const Scene *scene = smooth_normals->scene;
    Point normal = bake_surface->plane.gradient, sum = point_scale(normal, 1e-6);
    double least_cosine = cos(smooth_angle(scene, bake_surface) * (M_PI / 180)) - 1e-6;
    FOR_EACH (index, others) {
        const BakeSurface *other = &smooth_normals->bake_surfaces[*index];
        if (point_dot(other->plane.gradient, normal) >= least_cosine &&
            scene->brushes[other->brush].mover == scene->brushes[bake_surface->brush].mover)
            sum = point_along(sum, other->plane.gradient, angle_around(other, corner));
    }
    return point_subtract(point_unit(sum), normal);
}

/* Fits a linear function to the corners' offsets, since that carries on past the polygon's rim,
 * where many samples of a narrow surface are. By Green's theorem, its gradient is the sum around
 * the rim of value times outward normal. */
bool smooth_normals_find_offset(const SmoothNormals *smooth_normals,
                                const BakeSurface *bake_surface, NormalOffset *normal_offset)
{
    if (smooth_angle(smooth_normals->scene, bake_surface) <= 0)
        return false;
    const Polygon *polygon = &bake_surface->polygon;
    int count = polygon->count;
    int *others = bvh_find(
        &smooth_normals->smooth,
        &smooth_normals->smooth.boxes[bake_surface - smooth_normals->bake_surfaces], TOUCHING);
    double area = fmax(point_length(polygon_area_normal(polygon)), 1e-6), most = 0;
    *normal_offset = (NormalOffset){0};
    for (int i = 0; i < count; i++) {
        Point value =
            normal_offset_at_corner(smooth_normals, bake_surface, others, polygon->points[i]);
        Point chord = point_subtract(polygon->points[(i + 1) % count],
                                     polygon->points[(i + count - 1) % count]);
        Point outward = point_scale(point_cross(chord, bake_surface->plane.gradient), 0.5 / area);
        for (int axis = 0; axis < 3; axis++) {
            Linear *linear = &normal_offset->axis[axis];
            linear->gradient = point_along(linear->gradient, outward, value.axis[axis]);
            linear->offset += value.axis[axis] / count;
        }
        most = fmax(most, point_length(value));
    }
    for (int axis = 0; axis < 3; axis++)
        normal_offset->axis[axis].offset -=
            point_dot(normal_offset->axis[axis].gradient, polygon_centre(polygon));
    arrfree(others);
    return most > 1e-3;
}

Point smooth_normal_at(const BakeSurface *bake_surface, const NormalOffset *normal_offset,
                       Point point)
{
    Point offset;
    for (int axis = 0; axis < 3; axis++)
        offset.axis[axis] = linear_at(&normal_offset->axis[axis], point);
    return point_unit(
        point_along(bake_surface->plane.gradient, offset, 0.8 / fmax(point_length(offset), 0.8)));
}
