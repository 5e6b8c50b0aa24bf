#include <stdlib.h>

#include "data/bake/faces.h"

static int compare_low_x(const void *a, const void *b)
{
    const SceneBrush *first = *(const SceneBrush *const *)a;
    const SceneBrush *second = *(const SceneBrush *const *)b;
    if (first->bounds.low.x != second->bounds.low.x)
        return first->bounds.low.x < second->bounds.low.x ? -1 : 1;
    return first < second ? -1 : 1;
}

/* For each brush, those of the same body that touch it. Found by a sweep along X. */
static const SceneBrush ***find_neighbours(const Scene *scene)
{
    const SceneBrush **sorted = NULL;
    const SceneBrush ***neighbours = NULL;
    FOR_EACH (brush, scene->brushes) {
        arrput(sorted, brush);
        arrput(neighbours, NULL);
    }
    if (sorted)
        qsort(sorted, COUNT(sorted), sizeof(const SceneBrush *), compare_low_x);
    for (int i = 0; i < COUNT(sorted); i++) {
        const SceneBrush *a = sorted[i];
        for (int j = i + 1; j < COUNT(sorted); j++) {
            const SceneBrush *b = sorted[j];
            if (b->bounds.low.x > a->bounds.high.x + POLYGON_EPSILON)
                break;
            if (a->mover == b->mover && bounds_near(&a->bounds, &b->bounds, POLYGON_EPSILON)) {
                arrput(neighbours[a - scene->brushes], b);
                arrput(neighbours[b - scene->brushes], a);
            }
        }
    }
    arrfree(sorted);
    return neighbours;
}

/* A brush hides those of lower rank, and where sides coincide the higher rank is seen. */
static int rank(const SceneBrush *brush)
{
    static const int ranks[] = {
        [ROLE_STRUCTURE] = 4, [ROLE_DETAIL] = 3, [ROLE_LIQUID] = 1, [ROLE_CLIP] = 0};
    return ranks[brush->role];
}

static bool hides(const SceneBrush *cutter, const SceneBrush *brush)
{
    if (cutter->role == ROLE_LIQUID)
        return brush->role == ROLE_LIQUID;
    if (cutter->role == ROLE_DECOR)
        return brush->role == ROLE_DECOR && COUNT(cutter->sides) > 1;
    return rank(cutter) > 0 && rank(cutter) >= rank(brush);
}

/* Whether any of the face is in `cutter` or on it. If on it and looking out, sets `flush`. */
static bool meets(const Face *face, const SceneBrush *cutter, bool *flush)
{
    FOR_EACH (side, cutter->sides) {
        Placing placing = polygon_placing(&face->polygon, &side->plane);
        if (placing == PLACED_FRONT)
            return false;
        if (placing == PLACED_IN && face_looks_to(face, &side->plane) == SIDE_FRONT)
            *flush = true;
    }
    Polygon inside = polygon_copy(face->polygon.points, face->polygon.count);
    FOR_EACH (side, cutter->sides)
        polygon_clip(&inside, &side->plane);
    bool met = inside.count > 0;
    polygon_free(&inside);
    return met;
}

/* Consumes `pieces`, and gives what is left of them outside `cutter`. */
static Face *subtract(Face *pieces, const SceneBrush *cutter, bool cutter_wins, bool *yielded)
{
    Face *kept = NULL;
    FOR_EACH (piece, pieces) {
        bool flush = false;
        if (!meets(piece, cutter, &flush) || (flush && !cutter_wins)) {
            arrput(kept, *piece);
            continue;
        }
        *yielded |= flush;
        FOR_EACH (side, cutter->sides) {
            Polygon outside;
            polygon_split(piece->polygon, &side->plane, &outside, &piece->polygon);
            faces_add(&kept, piece, outside);
        }
        polygon_free(&piece->polygon);
    }
    arrfree(pieces);
    return kept;
}

static bool is_buried(const Face *face, const SceneBrush **neighbours)
{
    Face *pieces = NULL;
    bool yielded = false;
    faces_add_copy(&pieces, face);
    FOR_EACH (other, neighbours)
        if ((*other)->role == ROLE_DETAIL)
            pieces = subtract(pieces, *other, false, &yielded);
    bool buried = COUNT(pieces) == 0;
    faces_free(pieces);
    return buried;
}

static void carve_side(Face **faces, const Face *whole, const SceneBrush *brush,
                       const SceneBrush **neighbours)
{
    Bounds bounds = bounds_empty();
    polygon_include(&whole->polygon, &bounds);
    Face *pieces = NULL;
    bool yielded = false;
    faces_add_copy(&pieces, whole);
    FOR_EACH (other, neighbours) {
        const SceneBrush *cutter = *other;
        if (hides(cutter, brush) && bounds_near(&bounds, &cutter->bounds, POLYGON_EPSILON))
            pieces =
                subtract(pieces, cutter, rank(cutter) > rank(brush) || cutter > brush, &yielded);
    }
    FOR_EACH (piece, pieces) {
        piece->yielded = yielded;
        piece->buried = brush->role == ROLE_STRUCTURE && is_buried(piece, neighbours);
        arrput(*faces, *piece);
    }
    arrfree(pieces);
}

static Face *carve_brush(const Scene *scene, int index, const SceneBrush **neighbours)
{
    const SceneBrush *brush = &scene->brushes[index];
    Face *faces = NULL;
    FOR_EACH (side, brush->sides) {
        Face whole = {.polygon = side->polygon, .plane = side->plane, .side = side, .brush = index};
        if (brush->role == ROLE_STRUCTURE ||
            (brush->role != ROLE_CLIP && side->look != LOOK_HIDDEN))
            carve_side(&faces, &whole, brush, neighbours);
    }
    for (int i = 0, count = COUNT(faces); brush->role == ROLE_LIQUID && i < count; i++) {
        Face inside = faces[i];
        inside.plane = linear_negate(inside.plane);
        faces_add_copy(&faces, &inside);
        polygon_reverse(&arrlast(faces).polygon);
    }
    return faces;
}

Face *faces_carve(const Scene *scene)
{
    const SceneBrush ***neighbours = find_neighbours(scene);
    int count = COUNT(neighbours);
    Face **by_brush = NULL;
    arrsetlen(by_brush, (size_t)count);
#pragma omp parallel for schedule(dynamic, 32)
    for (int i = 0; i < count; i++)
        by_brush[i] = carve_brush(scene, i, neighbours[i]);

    Face *faces = NULL;
    for (int i = 0; i < count; i++) {
        FOR_EACH (face, by_brush[i])
            arrput(faces, *face);
        arrfree(by_brush[i]);
        arrfree(neighbours[i]);
    }
    arrfree(by_brush);
    arrfree(neighbours);
    return faces;
}
