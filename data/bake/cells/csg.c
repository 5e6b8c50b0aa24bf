/* CSG (constructive solid geometry): subtracts from each brush side the brushes that hide it, which
 * leaves the faces of their union. */
#include <stdlib.h>

#include "data/bake/cells/faces.h"
#include "data/bake/common/bvh.h"

/* Each cutter is tried on every piece that those before it have left. A face with more cutters than
 * this is halved first, so that a floor under thousands of pillars takes time in proportion. */
enum { CUTTER_LIMIT = 256, HALVED_CUTTER_LIMIT = 16 };

/* The scene's brushes, in the order in which they are subtracted from faces. */
typedef struct Cutters {
    const SceneBrush **sorted;
    Bvh tree; /* over their bounds, by index in `sorted` */
} Cutters;

static int compare_low_x(const void *a, const void *b)
{
    const SceneBrush *first = *(const SceneBrush *const *)a;
    const SceneBrush *second = *(const SceneBrush *const *)b;
    if (first->bounds.low.x != second->bounds.low.x)
        return first->bounds.low.x < second->bounds.low.x ? -1 : 1;
    return first < second ? -1 : 1;
}

static Cutters cutters_create(const Scene *scene)
{
    const SceneBrush **sorted = NULL;
    FOR_EACH (brush, scene->brushes)
        arrput(sorted, brush);
    if (sorted)
        qsort(sorted, COUNT(sorted), sizeof(const SceneBrush *), compare_low_x);
    Bounds *boxes = NULL;
    FOR_EACH (brush, sorted)
        arrput(boxes, (*brush)->bounds);
    return (Cutters){sorted, bvh_create(boxes)};
}

typedef bool Relation(const SceneBrush *cutter, const SceneBrush *brush);

/* Gives the other brushes of the same mover, or of the world, that touch `bounds` and have
 * `relation` to `brush`. The result is a new stb_ds array. */
static const SceneBrush **find_cutters(const Cutters *cutters, const SceneBrush *brush,
                                       const Bounds *bounds, Relation *relation)
{
    const SceneBrush **related = NULL;
    int *found = bvh_find(&cutters->tree, bounds, POLYGON_EPSILON);
    FOR_EACH (place, found) {
        const SceneBrush *other = cutters->sorted[*place];
        if (other != brush && other->mover == brush->mover && relation(other, brush))
            arrput(related, other);
    }
    arrfree(found);
    return related;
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

/* Detail does not cut structure, but a face that it hides completely need not be drawn. */
static bool buries(const SceneBrush *cutter, const SceneBrush *brush)
{
    return cutter->role == ROLE_DETAIL && brush->role == ROLE_STRUCTURE;
}

/* Whether any of the face is inside `cutter` or on its boundary. Sets `flush` if the face is
 * coplanar with a side of `cutter` and looks the same way. */
static bool meets(const Face *face, const SceneBrush *cutter, bool *flush)
{
    FOR_EACH (side, cutter->sides) {
        PlaneSide placing = polygon_classify(&face->polygon, &side->plane);
        if (placing == PLANE_FRONT)
            return false;
        if (placing == PLANE_ON && face_looks_to(face, &side->plane) == SIDE_FRONT)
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
static Face *subtract(Face *pieces, const SceneBrush *cutter, bool cutter_wins, bool *lost_coplanar)
{
    Face *kept = NULL;
    FOR_EACH (piece, pieces) {
        bool flush = false;
        if (!meets(piece, cutter, &flush) || (flush && !cutter_wins)) {
            arrput(kept, *piece);
            continue;
        }
        *lost_coplanar |= flush;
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

/* Part of a brush side, and an stb_ds array of the cutters near it. It owns the polygon and the
 * array. */
typedef struct CsgFragment {
    Face face;
    const SceneBrush **cutters;
} CsgFragment;

/* Consumes `face`, and pairs it with those of `cutters` that touch its bounds. */
static CsgFragment fragment_of(Face face, const SceneBrush **cutters)
{
    Bounds bounds = face_bounds(&face);
    CsgFragment fragment = {.face = face};
    FOR_EACH (cutter, cutters)
        if (bounds_near(&bounds, &(*cutter)->bounds, POLYGON_EPSILON))
            arrput(fragment.cutters, *cutter);
    return fragment;
}

static void fragment_free(CsgFragment *fragment)
{
    polygon_free(&fragment->face.polygon);
    arrfree(fragment->cutters);
}

/* Splits a fragment across the longest spread of its cutters. Returns false, and makes no halves,
 * if too many cutters would touch both halves. */
static bool halve(const CsgFragment *whole, CsgFragment halves[2])
{
    Bounds bounds = face_bounds(&whole->face), spread = bounds_empty();
    FOR_EACH (cutter, whole->cutters) {
        Point middle = bounds_middle(&(*cutter)->bounds);
        for (int i = 0; i < 3; i++)
            middle.axis[i] = fmin(fmax(middle.axis[i], bounds.low.axis[i]), bounds.high.axis[i]);
        bounds_include(&spread, middle);
    }
    Linear plane = plane_halving(&spread);
    Face faces[2] = {whole->face, whole->face};
    polygon_split(polygon_copy(whole->face.polygon.points, whole->face.polygon.count), &plane,
                  &faces[0].polygon, &faces[1].polygon);
    for (int i = 0; i < 2; i++)
        halves[i] = fragment_of(faces[i], whole->cutters);
    int count = COUNT(whole->cutters), first = COUNT(halves[0].cutters),
        second = COUNT(halves[1].cutters);
    if (first < count && second < count && 2 * (first + second) <= 3 * count)
        return true;
    fragment_free(&halves[0]);
    fragment_free(&halves[1]);
    return false;
}

/* What is left of one brush side after its cutters have been subtracted. */
typedef struct CsgResult {
    const SceneBrush *brush; /* the side's owner; NULL to keep whatever is flush with a cutter */
    Face *pieces;
    bool lost_coplanar;
} CsgResult;

/* Consumes `fragment`, and adds what its cutters leave of it. */
static void cut_fragment(CsgResult *result, CsgFragment fragment, int cutter_limit)
{
    CsgFragment halves[2];
    if (COUNT(fragment.cutters) > cutter_limit && halve(&fragment, halves)) {
        fragment_free(&fragment);
        cut_fragment(result, halves[0], HALVED_CUTTER_LIMIT);
        cut_fragment(result, halves[1], HALVED_CUTTER_LIMIT);
        return;
    }
    const SceneBrush *brush = result->brush;
    Face *pieces = NULL;
    faces_add(&pieces, &fragment.face, fragment.face.polygon);
    for (int i = 0; i < COUNT(fragment.cutters) && pieces; i++) {
        const SceneBrush *cutter = fragment.cutters[i];
        bool cutter_wins = brush && (rank(cutter) > rank(brush) || cutter > brush);
        pieces = subtract(pieces, cutter, cutter_wins, &result->lost_coplanar);
    }
    FOR_EACH (piece, pieces)
        arrput(result->pieces, *piece);
    arrfree(pieces);
    arrfree(fragment.cutters);
}

static CsgResult cut_face(Face face, const SceneBrush *brush, const SceneBrush **cutters)
{
    CsgResult result = {.brush = brush};
    face.polygon = polygon_copy(face.polygon.points, face.polygon.count);
    cut_fragment(&result, fragment_of(face, cutters), CUTTER_LIMIT);
    return result;
}

static bool is_buried(const Cutters *cutters, const Face *face, const SceneBrush *brush)
{
    Bounds bounds = face_bounds(face);
    const SceneBrush **detail_brushes = find_cutters(cutters, brush, &bounds, buries);
    Face *left = cut_face(*face, NULL, detail_brushes).pieces;
    bool buried = COUNT(left) == 0;
    faces_free(left);
    arrfree(detail_brushes);
    return buried;
}

static Face *carve_brush(const Cutters *cutters, const SceneBrush *brush, int index)
{
    const SceneBrush **hiders = find_cutters(cutters, brush, &brush->bounds, hides);
    const SceneBrush **detail_brushes = find_cutters(cutters, brush, &brush->bounds, buries);
    Face *faces = NULL;
    FOR_EACH (side, brush->sides) {
        if (brush->role != ROLE_STRUCTURE &&
            (brush->role == ROLE_CLIP || side->kind == SIDE_KIND_HIDDEN))
            continue;
        Face whole = {.polygon = side->polygon, .plane = side->plane, .side = side, .brush = index};
        CsgResult result = cut_face(whole, brush, hiders);
        FOR_EACH (piece, result.pieces) {
            piece->lost_coplanar = result.lost_coplanar;
            piece->buried = detail_brushes && is_buried(cutters, piece, brush);
            arrput(faces, *piece);
        }
        arrfree(result.pieces);
    }
    arrfree(hiders);
    arrfree(detail_brushes);
    for (int i = 0, count = COUNT(faces); brush->role == ROLE_LIQUID && i < count; i++) {
        Face inside = faces[i];
        inside.plane = linear_negate(inside.plane);
        faces_add_copy(&faces, &inside);
        polygon_reverse(&arrlast(faces).polygon);
    }
    return faces;
}

Face *faces_csg(const Scene *scene)
{
    Cutters cutters = cutters_create(scene);
    int count = COUNT(scene->brushes);
    Face **by_brush = NULL;
    arrsetlen(by_brush, (size_t)count);
#pragma omp parallel for schedule(dynamic, 32)
    for (int i = 0; i < count; i++)
        by_brush[i] = carve_brush(&cutters, &scene->brushes[i], i);

    Face *faces = NULL;
    for (int i = 0; i < count; i++) {
        FOR_EACH (face, by_brush[i])
            arrput(faces, *face);
        arrfree(by_brush[i]);
    }
    arrfree(by_brush);
    arrfree(cutters.sorted);
    bvh_free(&cutters.tree);
    return faces;
}
