/* Face merging: joins coplanar faces that look alike into larger convex ones. */
#include <stdlib.h>
#include <string.h>

#include "data/bake/cells/faces.h"
#include "data/bake/common/bvh.h"

/* The corner that follows `from` on the convex hull of `points`, passing over any on the way. */
static int next_hull_corner(const Point *points, int count, int from, Point normal)
{
    int best = from;
    for (int i = 0; i < count; i++) {
        Point edge = point_subtract(points[best], points[from]);
        Point other = point_subtract(points[i], points[from]);
        double length = point_length(edge);
        double reach = point_length(other);
        double leftward = point_dot(point_cross(edge, other), normal);
        double tolerance = POLYGON_EPSILON * fmax(length, reach);
        if (reach > 4 * POLYGON_EPSILON &&
            (leftward < -tolerance ||
             (leftward <= tolerance && reach > length && point_dot(edge, other) >= 0)))
            best = i;
    }
    return best;
}

/* The convex hull of two polygons in one plane, by gift wrapping. Empty if rounding defeats it. */
static Polygon hull(const Polygon *a, const Polygon *b, Point normal)
{
    int count = a->count + b->count;
    Point points[count];
    memcpy(points, a->points, a->count * sizeof *points);
    memcpy(points + a->count, b->points, b->count * sizeof *points);
    int start = 0; /* the point farthest from any other is a corner */
    for (int i = 1; i < count; i++)
        if (point_length(point_subtract(points[i], points[0])) >
            point_length(point_subtract(points[start], points[0])))
            start = i;

    Point corners[count];
    for (int found = 0, at = start; found < count;) {
        corners[found++] = points[at];
        at = next_hull_corner(points, count, at, normal);
        if (point_length(point_subtract(points[at], points[start])) <= 4 * POLYGON_EPSILON)
            return polygon_copy(corners, found);
    }
    return (Polygon){0};
}

static double area(const Polygon *polygon)
{
    return point_length(polygon_area_normal(polygon));
}

/* Makes `whole` the hull of both and empties `piece`, unless that adds more than `spare` area. */
static bool absorb(Face *whole, Face *piece, double spare)
{
    Polygon both = hull(&whole->polygon, &piece->polygon, whole->plane.gradient);
    if (!both.count || area(&both) > area(&whole->polygon) + area(&piece->polygon) + spare) {
        polygon_free(&both);
        return false;
    }
    polygon_free(&whole->polygon);
    polygon_free(&piece->polygon);
    whole->polygon = both;
    return true;
}

/* Puts the pieces of each side together again, across the hidden parts between them. */
static void rejoin_sides(Face *faces, const Scene *scene)
{
    Face *whole = NULL;
    FOR_EACH (face, faces) {
        bool same_side =
            whole && whole->side == face->side && face_looks_to(face, &whole->plane) == SIDE_FRONT;
        bool may_grow = !face->lost_coplanar && scene->brushes[face->brush].role != ROLE_LIQUID;
        if (!same_side || !may_grow || !absorb(whole, face, INFINITY))
            whole = face;
    }
}

static bool mappings_match(const Face *a, const Face *b, const SceneTexture *texture)
{
    for (int axis = 0; axis < 2; axis++) {
        const Linear *first = &a->side->mapping[axis];
        const Linear *second = &b->side->mapping[axis];
        Point start = b->polygon.points[0];
        double shift = linear_at(first, start) - linear_at(second, start);
        shift -= remainder(shift, axis ? texture->height : texture->width);
        for (int i = 0; i < b->polygon.count; i++) {
            Point corner = b->polygon.points[i];
            if (fabs(linear_at(first, corner) - linear_at(second, corner) - shift) > 0.02)
                return false;
        }
    }
    return true;
}

static bool look_alike(const Face *a, const Face *b, const Scene *scene)
{
    const SceneBrush *first = &scene->brushes[a->brush];
    const SceneBrush *second = &scene->brushes[b->brush];
    if (first->mover != second->mover ||
        (first->role > ROLE_DETAIL) != (second->role > ROLE_DETAIL) ||
        a->side->kind != b->side->kind ||
        (a->side->kind == SIDE_KIND_LIT && a->side->stored_lightmap != b->side->stored_lightmap))
        return false;
    return a->side->kind == SIDE_KIND_SKY ||
           (a->side->texture == b->side->texture &&
            sector_light_equals(&a->side->sector_light, &b->side->sector_light) &&
            /* NOLINTNEXTLINE(*-memory-comparison,cert-exp42-c,cert-flp37-c): no padding. */
            memcmp(&first->shading, &second->shading, sizeof first->shading) == 0 &&
            mappings_match(a, b, &scene->textures[a->side->texture]));
}

/* Adds to `waiting` the faces after `face` whose boxes touch its own. */
static void add_later_neighbours(int **waiting, const Bvh *tree, int face)
{
    int *found = bvh_find(tree, &tree->boxes[face], POLYGON_EPSILON);
    FOR_EACH (other, found)
        if (*other > face)
            arrput(*waiting, *other);
    arrfree(found);
}

static int take_lowest(int *waiting)
{
    int lowest = 0;
    for (int i = 1, count = COUNT(waiting); i < count; i++)
        lowest = waiting[i] < waiting[lowest] ? i : lowest;
    int taken = waiting[lowest];
    arrdelswap(waiting, lowest);
    return taken;
}

/* Tries to merge into one face each later face that touches it as it grows, in order. Returns
 * whether it grew. */
static bool grow_face(Face *faces, int index, const Bvh *tree, const Scene *scene)
{
    bool grew = false;
    int *waiting = NULL;
    add_later_neighbours(&waiting, tree, index);
    for (int last = index; COUNT(waiting);) {
        int other = take_lowest(waiting);
        if (other != last && faces[other].polygon.count &&
            look_alike(&faces[index], &faces[other], scene) &&
            absorb(&faces[index], &faces[other], 0.01)) {
            add_later_neighbours(&waiting, tree, other);
            grew = true;
        }
        last = other;
    }
    arrfree(waiting);
    return grew;
}

/* Joins faces of one plane for as long as any two make a convex polygon. */
static void join_neighbours(Face *faces, int count, const Scene *scene)
{
    for (bool joined = count > 1; joined;) {
        Bounds *boxes = NULL;
        for (int i = 0; i < count; i++)
            arrput(boxes, face_bounds(&faces[i]));
        Bvh tree = bvh_create(boxes);
        joined = false;
        for (int i = 0; i < count; i++)
            joined |= faces[i].polygon.count && grow_face(faces, i, &tree, scene);
        bvh_free(&tree);
    }
}

static int compare_planes(const Linear *a, const Linear *b)
{
    for (int i = 0; i < 3; i++)
        if (a->gradient.axis[i] != b->gradient.axis[i])
            return a->gradient.axis[i] < b->gradient.axis[i] ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

/* Orders faces by plane. Ties go by `surface`, which here holds each face's index in the list, so
 * that the order does not depend on qsort(). */
static int compare_faces(const void *a, const void *b)
{
    const Face *first = a;
    const Face *second = b;
    int order = compare_planes(&first->plane, &second->plane);
    return order ? order : first->surface - second->surface;
}

Face *faces_merge(Face *faces, const Scene *scene)
{
    rejoin_sides(faces, scene);
    int count = COUNT(faces);
    for (int i = 0; i < count; i++)
        faces[i].surface = i;
    if (faces)
        qsort(faces, count, sizeof *faces, compare_faces);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_planes(&faces[first].plane, &faces[end].plane) == 0)
            end++;
        join_neighbours(&faces[first], end - first, scene);
    }
    Face *merged = NULL;
    FOR_EACH (face, faces)
        faces_add(&merged, face, face->polygon);
    arrfree(faces);
    return merged;
}
