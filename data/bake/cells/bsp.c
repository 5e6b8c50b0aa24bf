#include "data/bake/cells/bsp.h"

#include <stdlib.h>

/* A sphere or a fine cylinder peels off one face a level. From this depth they are halved. */
enum { PEELING_DEPTH = 80, TASK_FACES = 200 };

/* What a dividing plane is judged by. Each is a cost for each face, but for `oblique`. */
typedef struct SplitWeights {
    int candidates;
    double cut, imbalance, used, oblique;
    double area; /* a gain for the square root of the area in the plane */
} SplitWeights;

static const SplitWeights WEIGHTS[] = {
    [BSP_FOR_FLOOD] = {.candidates = 6, .cut = 4, .imbalance = 1, .used = -2, .oblique = 10},
    [BSP_FOR_CELLS] = {48, .cut = 5, .imbalance = 0.3, .used = -3, .oblique = 8, .area = 0.03},
    [BSP_FOR_DETAIL] = {32, .cut = 6, .imbalance = 0.6, .used = -1},
};

/* What is asked of each face again and again, worked out once. */
typedef struct FaceExtent {
    Point centre, half;
    double area;
} FaceExtent;

static FaceExtent extent_of(const Face *face)
{
    Bounds bounds = face_bounds(face);
    return (FaceExtent){bounds_middle(&bounds), point_scale(bounds_size(&bounds), 0.5),
                        point_length(polygon_area_normal(&face->polygon))};
}

static double plane_cost(const Linear *plane, const Face *faces, const FaceExtent *extents,
                         const SplitWeights *weights)
{
    Point size = {{fabs(plane->gradient.x), fabs(plane->gradient.y), fabs(plane->gradient.z)}};
    int placed[4] = {0};
    double area = 0;
    for (int i = 0, count = COUNT(faces); i < count; i++) {
        double height = linear_at(plane, extents[i].centre);
        PlaneSide placing = height > 0 ? PLANE_FRONT : PLANE_BACK;
        if (fabs(height) <= point_dot(size, extents[i].half) + POLYGON_EPSILON)
            placing = polygon_classify(&faces[i].polygon, plane);
        placed[placing]++;
        area += placing == PLANE_ON ? extents[i].area : 0;
    }
    bool oblique = size.x != 1 && size.y != 1 && size.z != 1;
    return weights->cut * placed[PLANE_SPANNING] + weights->used * placed[PLANE_ON] +
           weights->imbalance * abs(placed[PLANE_FRONT] - placed[PLANE_BACK]) +
           weights->oblique * oblique - weights->area * sqrt(area);
}

/* Tries the largest face of each of a few runs of the list. */
static Linear best_face_plane(const Face *faces, const FaceExtent *extents,
                              const SplitWeights *weights)
{
    int count = COUNT(faces);
    int run = (count + weights->candidates - 1) / weights->candidates;
    int best = 0;
    double least = INFINITY;
    for (int first = 0; first < count; first += run) {
        int largest = first;
        for (int i = first; i < first + run && i < count; i++)
            largest = extents[i].area > extents[largest].area ? i : largest;
        double cost = plane_cost(&faces[largest].plane, faces, extents, weights);
        if (cost < least) {
            least = cost;
            best = largest;
        }
    }
    return faces[best].plane;
}

/* Across the longest spread of the faces' centres. */
static Linear halving_plane(const FaceExtent *extents)
{
    Bounds spread = bounds_empty();
    FOR_EACH (extent, extents)
        bounds_include(&spread, extent->centre);
    return plane_halving(&spread);
}

static Linear choose_plane(const Face *faces, const SplitWeights *weights, int depth)
{
    FaceExtent *extents = NULL;
    arrsetcap(extents, arrlenu(faces));
    FOR_EACH (face, faces)
        arrput(extents, extent_of(face));
    bool halve =
        depth >= PEELING_DEPTH && depth < TREE_DEPTH_LIMIT && depth % 2 && COUNT(faces) > 32;
    Linear plane = halve ? halving_plane(extents) : best_face_plane(faces, extents, weights);
    arrfree(extents);
    return plane;
}

/* A face is in its own plane, whatever rounding has done to its corners. */
static bool lies_in(const Face *face, const Linear *plane)
{
    return (face->plane.offset == plane->offset &&
            point_length(point_subtract(face->plane.gradient, plane->gradient)) == 0) ||
           polygon_classify(&face->polygon, plane) == PLANE_ON;
}

static BspTree *build(Face *faces, const SplitWeights *weights, int depth)
{
    BspTree *node = calloc(1, sizeof *node);
    if (!node)
        abort();
    if (COUNT(faces) == 0) {
        arrfree(faces);
        return node;
    }
    node->plane = choose_plane(faces, weights, depth);
    Face *sides[2] = {NULL, NULL};
    FOR_EACH (face, faces) {
        if (lies_in(face, &node->plane)) {
            arrput(node->faces, *face);
            continue;
        }
        Polygon pieces[2];
        polygon_split(face->polygon, &node->plane, &pieces[SIDE_FRONT], &pieces[SIDE_BACK]);
        for (int side = 0; side < 2; side++)
            faces_add(&sides[side], face, pieces[side]);
    }
    arrfree(faces);
    for (int side = 0; side < 2; side++) {
        const bool is_large = COUNT(sides[side]) > TASK_FACES;
#pragma omp task if (is_large)
        node->child[side] = build(sides[side], weights, depth + 1);
    }
    return node;
}

BspTree *bsp_tree_build(Face *faces, BspPurpose purpose)
{
    BspTree *root = NULL;
#pragma omp parallel if (COUNT(faces) > 2 * TASK_FACES)
#pragma omp single
    root = build(faces, &WEIGHTS[purpose], 0);
    return root;
}

void bsp_tree_free(BspTree *node)
{
    if (!node)
        return;
    bsp_tree_free(node->child[SIDE_FRONT]);
    bsp_tree_free(node->child[SIDE_BACK]);
    faces_free(node->faces);
    free(node);
}

void bsp_tree_filter(BspTree *node, const Polygon *polygon, Point toward, LeafVisitor *visit,
                     void *context)
{
    while (node->child[0]) {
        PlaneSide placing = polygon_classify(polygon, &node->plane);
        if (placing == PLANE_SPANNING)
            break;
        bool front = placing == PLANE_ON ? point_dot(toward, node->plane.gradient) > 0
                                         : placing == PLANE_FRONT;
        node = node->child[front ? SIDE_FRONT : SIDE_BACK];
    }
    if (!node->child[0]) {
        visit(context, node, polygon);
        return;
    }
    Polygon pieces[2];
    polygon_split(polygon_copy(polygon->points, polygon->count), &node->plane, &pieces[SIDE_FRONT],
                  &pieces[SIDE_BACK]);
    for (int side = 0; side < 2; side++) {
        if (pieces[side].count)
            bsp_tree_filter(node->child[side], &pieces[side], toward, visit, context);
        polygon_free(&pieces[side]);
    }
}

void bsp_tree_insert(BspTree *node, Face face)
{
    if (!node->child[0] || lies_in(&face, &node->plane)) {
        arrput(node->faces, face);
        return;
    }
    Polygon pieces[2];
    polygon_split(face.polygon, &node->plane, &pieces[SIDE_FRONT], &pieces[SIDE_BACK]);
    for (int side = 0; side < 2; side++) {
        face.polygon = pieces[side];
        if (face.polygon.count)
            bsp_tree_insert(node->child[side], face);
    }
}
