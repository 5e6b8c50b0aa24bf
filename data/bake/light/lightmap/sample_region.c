#include "data/bake/light/lightmap/sample_region.h"

#include "data/base/assert.h"

/* Covering brushes are grown by this many units, and the open pieces keep as far again from
 * them. */
#define MARGIN 0.1

static Linear grown(Linear plane)
{
    plane.offset -= MARGIN;
    return plane;
}

static void add_cover(SampleRegion *region, const SceneBrush *brush, const Polygon *area)
{
    int first = COUNT(region->planes);
    FOR_EACH (side, brush->sides) {
        Linear plane = grown(side->plane);
        PlaneSide placing = polygon_classify(area, &plane);
        if (placing == PLANE_FRONT) {
            arrsetlen(region->planes, first);
            return;
        }
        if (placing == PLANE_SPANNING)
            arrput(region->planes, plane);
    }
    arrput(region->covers, ((CoveringBrush){first, COUNT(region->planes) - first}));
}

static bool misses(const Polygon *piece, const Linear *planes, int count)
{
    for (int i = 0; i < count; i++) {
        Linear plane = grown(planes[i]);
        if (!(polygon_classify(piece, &plane) & PLANE_BACK))
            return true;
    }
    return false;
}

static void cut_pieces(SampleRegion *region, const CoveringBrush *cover)
{
    const Linear *planes = region->planes + cover->first_plane;
    for (int i = COUNT(region->pieces) - 1; i >= 0; i--) {
        Polygon inside = region->pieces[i];
        if (misses(&inside, planes, cover->plane_count))
            continue;
        arrdelswap(region->pieces, i);
        for (int j = 0; j < cover->plane_count; j++) {
            Linear plane = grown(planes[j]);
            Polygon outside;
            polygon_split(inside, &plane, &outside, &inside);
            if (outside.count)
                arrput(region->pieces, outside);
        }
        polygon_free(&inside);
    }
}

SampleRegion sample_region_create(const Occluders *occluders, const BakeSurface *bake_surface,
                                  const Polygon *area)
{
    SampleRegion region = {0};
    arrsetcap(region.planes, 32); /* never NULL, even if no covering brush has a plane */
    Polygon lifted = polygon_copy(bake_surface->polygon.points, bake_surface->polygon.count);
    for (int i = 0; i < lifted.count; i++) {
        Point corner = bake_surface->polygon.points[i];
        Point edge = point_subtract(bake_surface->polygon.points[(i + 1) % lifted.count], corner);
        Point outward = point_unit(point_cross(edge, bake_surface->plane.gradient));
        arrput(region.edges, ((Linear){outward, -point_dot(outward, corner)}));
        lifted.points[i] = point_along(corner, bake_surface->plane.gradient, RAY_BIAS);
    }
    arrput(region.pieces, lifted);

    Bounds bounds = bounds_empty();
    polygon_include(area, &bounds);
    int *brushes = bvh_find(&occluders->opaque, &bounds, NEAR_MARGIN);
    FOR_EACH (brush, brushes)
        add_cover(&region, &occluders->scene->brushes[*brush], area);
    arrfree(brushes);
    FOR_EACH (cover, region.covers)
        cut_pieces(&region, cover);
    return region;
}

void sample_region_free(SampleRegion *region)
{
    FOR_EACH (piece, region->pieces)
        polygon_free(piece);
    arrfree(region->pieces);
    arrfree(region->planes);
    arrfree(region->covers);
    arrfree(region->edges);
}

/* Whether any part of a segment is behind all of `planes`. */
static bool crosses(const Linear *planes, int count, Point from, Point to)
{
    double enters = 0, leaves = 1;
    for (int i = 0; i < count; i++) {
        double start = linear_at(&planes[i], from), end = linear_at(&planes[i], to);
        if (start > 0 && end > 0)
            return false;
        if (start > 0 && start > enters * (start - end))
            enters = start / (start - end);
        else if (end > 0 && start > leaves * (start - end))
            leaves = start / (start - end);
    }
    return enters <= leaves;
}

bool sample_region_connects(const SampleRegion *region, const RayOrigin *from, Point to)
{
    Point direction = point_subtract(to, from->point);
    if (point_dot(direction, direction) < from->clearance * from->clearance)
        return true;
    FOR_EACH (cover, region->covers)
        if (crosses(region->planes + cover->first_plane, cover->plane_count, from->point, to))
            return false;
    return true;
}

/* A lower bound on the distance from `point` to the convex volume behind `planes`. It is negative
 * inside. */
static double gap_to(const Linear *planes, int count, Point point)
{
    double gap = -INFINITY;
    for (int i = 0; i < count; i++) {
        double height = linear_at(&planes[i], point);
        gap = height > gap ? height : gap;
    }
    return gap;
}

static double clearance_at(const SampleRegion *region, Point point)
{
    double clearance = INFINITY;
    FOR_EACH (cover, region->covers) {
        double gap = gap_to(region->planes + cover->first_plane, cover->plane_count, point);
        clearance = gap < clearance ? gap : clearance;
    }
    return clearance;
}

static Point nearest_on_pieces(const SampleRegion *region, Point point)
{
    Point nearest = point;
    double least = INFINITY;
    FOR_EACH (piece, region->pieces)
        for (int i = 0, before = piece->count - 1; i < piece->count; before = i++) {
            Point edge = point_subtract(piece->points[i], piece->points[before]);
            Point offset = point_subtract(piece->points[before], point);
            double along = -point_dot(offset, edge), square = point_dot(edge, edge);
            if (along > 0)
                offset = point_along(offset, edge, along < square ? along / square : 1);
            if (point_dot(offset, offset) < least) {
                least = point_dot(offset, offset);
                nearest = point_add(point, offset);
            }
        }
    return nearest;
}

RayOrigin sample_region_nudge(const SampleRegion *region, Point point)
{
    ASSERT(COUNT(region->pieces) > 0);
    RayOrigin origin = {point, clearance_at(region, point)};
    if (origin.clearance > 0 && gap_to(region->edges, COUNT(region->edges), point) <= 0)
        return origin;
    Point nearest = nearest_on_pieces(region, point);
    return origin.clearance > 0 && sample_region_connects(region, &origin, nearest)
               ? origin
               : (RayOrigin){nearest, 0};
}
