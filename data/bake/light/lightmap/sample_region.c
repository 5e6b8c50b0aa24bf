#include "data/bake/light/lightmap/sample_region.h"

/* Covers are grown by this much, and pieces keep as far again from them. */
#define MARGIN 0.1

static Linear grown(Linear plane)
{
    plane.offset -= MARGIN;
    return plane;
}

static void add_cover(Clearing *clearing, const SceneBrush *brush, const Polygon *area)
{
    int first = COUNT(clearing->planes);
    FOR_EACH (side, brush->sides) {
        Linear plane = grown(side->plane);
        PlaneSide placing = polygon_classify(area, &plane);
        if (placing == PLANE_FRONT) {
            arrsetlen(clearing->planes, first);
            return;
        }
        if (placing == PLANE_SPANNING)
            arrput(clearing->planes, plane);
    }
    arrput(clearing->covers, ((Cover){first, COUNT(clearing->planes) - first}));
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

static void cut_pieces(Clearing *clearing, const Cover *cover)
{
    const Linear *planes = clearing->planes + cover->first_plane;
    for (int i = COUNT(clearing->pieces) - 1; i >= 0; i--) {
        Polygon inside = clearing->pieces[i];
        if (misses(&inside, planes, cover->plane_count))
            continue;
        arrdelswap(clearing->pieces, i);
        for (int j = 0; j < cover->plane_count; j++) {
            Linear plane = grown(planes[j]);
            Polygon outside;
            polygon_split(inside, &plane, &outside, &inside);
            if (outside.count)
                arrput(clearing->pieces, outside);
        }
        polygon_free(&inside);
    }
}

Clearing clearing_create(const Obstacles *obstacles, const Sheet *sheet, const Polygon *area)
{
    Clearing clearing = {0};
    arrsetcap(clearing.planes, 32); /* never NULL, even if no cover has a plane */
    Polygon lifted = polygon_copy(sheet->polygon.points, sheet->polygon.count);
    for (int i = 0; i < lifted.count; i++) {
        Point corner = sheet->polygon.points[i];
        Point edge = point_subtract(sheet->polygon.points[(i + 1) % lifted.count], corner);
        Point outward = point_unit(point_cross(edge, sheet->plane.gradient));
        arrput(clearing.edges, ((Linear){outward, -point_dot(outward, corner)}));
        lifted.points[i] = point_along(corner, sheet->plane.gradient, CLEARING_LIFT);
    }
    arrput(clearing.pieces, lifted);

    Bounds bounds = bounds_empty();
    polygon_include(area, &bounds);
    int *brushes = box_tree_find(&obstacles->opaque, &bounds, NEAR_MARGIN);
    FOR_EACH (brush, brushes)
        add_cover(&clearing, &obstacles->scene->brushes[*brush], area);
    arrfree(brushes);
    FOR_EACH (cover, clearing.covers)
        cut_pieces(&clearing, cover);
    return clearing;
}

void clearing_free(Clearing *clearing)
{
    FOR_EACH (piece, clearing->pieces)
        polygon_free(piece);
    arrfree(clearing->pieces);
    arrfree(clearing->planes);
    arrfree(clearing->covers);
    arrfree(clearing->edges);
}

/* Whether any of a line is behind all of `planes`. */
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

bool clearing_joins(const Clearing *clearing, const Perch *from, Point to)
{
    Point way = point_subtract(to, from->point);
    if (point_dot(way, way) < from->room * from->room)
        return true;
    FOR_EACH (cover, clearing->covers)
        if (crosses(clearing->planes + cover->first_plane, cover->plane_count, from->point, to))
            return false;
    return true;
}

/* No point behind all of `planes` is nearer than this. It is negative for a point among them. */
static double gap_to(const Linear *planes, int count, Point point)
{
    double gap = -INFINITY;
    for (int i = 0; i < count; i++) {
        double height = linear_at(&planes[i], point);
        gap = height > gap ? height : gap;
    }
    return gap;
}

static double room_at(const Clearing *clearing, Point point)
{
    double room = INFINITY;
    FOR_EACH (cover, clearing->covers) {
        double gap = gap_to(clearing->planes + cover->first_plane, cover->plane_count, point);
        room = gap < room ? gap : room;
    }
    return room;
}

static Point nearest_on_pieces(const Clearing *clearing, Point point)
{
    Point nearest = point;
    double least = INFINITY;
    FOR_EACH (piece, clearing->pieces)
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

Perch clearing_settle(const Clearing *clearing, Point point)
{
    Perch perch = {point, room_at(clearing, point)};
    if (perch.room > 0 && gap_to(clearing->edges, COUNT(clearing->edges), point) <= 0)
        return perch;
    Point nearest = nearest_on_pieces(clearing, point);
    return perch.room > 0 && clearing_joins(clearing, &perch, nearest) ? perch
                                                                       : (Perch){nearest, 0};
}
