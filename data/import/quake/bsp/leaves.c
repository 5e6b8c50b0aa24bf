#include "data/import/quake/bsp/leaves.h"

#include "data/import/scene/brush.h"

enum { DEPTH_LIMIT = 1024, LEAF_LIMIT = 500000, WORK_LIMIT = 200000000 };

/* A plane that would shave less than this off a volume, in units, was meant only to touch it. */
static const double THINNEST = 0.005;

typedef struct LeafWalk {
    LeafFinder *finder;
    const BspFileNode *nodes;
    BspLeaf *leaves;
} LeafWalk;

void leaves_count_work(LeafFinder *finder, long steps)
{
    finder->work += steps;
    finder->gave_up |= finder->work > WORK_LIMIT;
}

/* Consumes `fragment`. A fragment that lies on the plane, or nearly, goes to both parts. */
static void split_fragment(FaceFragment fragment, const Linear *plane, BspLeaf parts[2])
{
    DistanceRange span = polygon_distances(&fragment.polygon, plane);
    bool in_front = span.high > BSP_TOLERANCE, behind = span.low < -BSP_TOLERANCE;
    Polygon pieces[2] = {0};
    if (in_front && behind) {
        polygon_split(fragment.polygon, plane, &pieces[SIDE_FRONT], &pieces[SIDE_BACK]);
    } else {
        pieces[behind ? SIDE_BACK : SIDE_FRONT] = fragment.polygon;
        if (!in_front && !behind)
            pieces[SIDE_BACK] = polygon_copy(fragment.polygon.points, fragment.polygon.count);
    }
    for (int side = 0; side < 2; side++)
        if (pieces[side].count)
            arrput(parts[side].fragments, ((FaceFragment){fragment.face, pieces[side]}));
}

static void leaf_free(BspLeaf *leaf)
{
    scene_brush_free(&leaf->volume);
    FOR_EACH (fragment, leaf->fragments)
        polygon_free(&fragment->polygon);
    arrfree(leaf->fragments);
}

/* Splits `region` down the subtree at `index`, and collects the leaves. Consumes `region`. */
static void descend(LeafWalk *walk, int index, BspLeaf region, int depth)
{
    LeafFinder *finder = walk->finder;
    leaves_count_work(finder, COUNT(region.volume.sides) + COUNT(region.fragments));
    finder->gave_up |= depth > DEPTH_LIMIT || COUNT(walk->leaves) > LEAF_LIMIT;
    if (finder->gave_up || !region.volume.sides) {
        leaf_free(&region);
        return;
    }
    if (index < 0) {
        region.contents = index;
        arrput(walk->leaves, region);
        return;
    }
    const BspFileNode *node = &walk->nodes[index];
    BspLeaf parts[2] = {0};
    brush_split(region.volume, &node->plane, THINNEST, &parts[SIDE_FRONT].volume,
                &parts[SIDE_BACK].volume);
    FOR_EACH (fragment, region.fragments)
        split_fragment(*fragment, &node->plane, parts);
    arrfree(region.fragments);
    for (int side = 0; side < 2; side++)
        descend(walk, node->child[side], parts[side], depth + 1);
}

BspLeaf *leaves_find(LeafFinder *finder, const BspModel *model, BspHull hull, const Bounds *box,
                     bool with_fragments)
{
    BspLeaf whole = {.volume = brush_of_bounds(box)};
    for (int i = 0; with_fragments && i < model->face_count; i++) {
        const BspFace *face = &finder->bsp->faces[model->first_face + i];
        if (face->polygon.count)
            arrput(whole.fragments,
                   ((FaceFragment){face, polygon_copy(face->polygon.points, face->polygon.count)}));
    }
    LeafWalk walk = {.finder = finder, .nodes = finder->bsp->nodes[hull]};
    descend(&walk, model->roots[hull], whole, 0);
    return walk.leaves;
}

/* Whether `volume` overlaps a solid leaf of the subtree at `index`. Consumes `volume`. */
static bool meets_solid(LeafFinder *finder, int index, SceneBrush volume, int depth)
{
    leaves_count_work(finder, COUNT(volume.sides));
    finder->gave_up |= depth > DEPTH_LIMIT;
    if (finder->gave_up || !volume.sides || index < 0) {
        bool meets = finder->gave_up || (volume.sides && contents_are_solid(index));
        scene_brush_free(&volume);
        return meets;
    }
    const BspFileNode *node = &finder->bsp->nodes[HULL_POINT][index];
    SceneBrush parts[2];
    brush_split(volume, &node->plane, THINNEST, &parts[SIDE_FRONT], &parts[SIDE_BACK]);
    if (!meets_solid(finder, node->child[SIDE_BACK], parts[SIDE_BACK], depth + 1))
        return meets_solid(finder, node->child[SIDE_FRONT], parts[SIDE_FRONT], depth + 1);
    scene_brush_free(&parts[SIDE_FRONT]);
    return true;
}

bool leaves_meet_solid(LeafFinder *finder, const BspModel *model, const Bounds *box)
{
    return meets_solid(finder, model->roots[HULL_POINT], brush_of_bounds(box), 0);
}

void leaves_free(BspLeaf *leaves)
{
    FOR_EACH (leaf, leaves)
        leaf_free(leaf);
    arrfree(leaves);
}

BspContents leaves_contents_at(const Bsp *bsp, const BspModel *model, Point point)
{
    int index = model->roots[HULL_POINT];
    for (int depth = 0; index >= 0 && depth <= DEPTH_LIMIT; depth++) {
        const BspFileNode *node = &bsp->nodes[HULL_POINT][index];
        index = node->child[linear_at(&node->plane, point) >= 0 ? SIDE_FRONT : SIDE_BACK];
    }
    return index < 0 ? index : BSP_CONTENTS_SOLID;
}
