/* Builds a BSP tree by a cost heuristic, and filters polygons down it. */
#include "data/bake/cells/bsp.h"

#include <stdlib.h>

/* Every face of a sphere or a fine cylinder has all the others behind it, so its tree grows as deep
 * as it has faces. From HALVING_DEPTH on, every other plane halves the faces instead. A subtree of
 * more than TASK_FACES faces is built as a parallel task. */
enum { HALVING_DEPTH = 80, TASK_FACES = 200 };

/* The weights of the heuristic that chooses a splitting plane. The plane of least cost wins. */
typedef struct SplitWeights {
    /* How many planes are tried at each node. */
    int candidates;
    /* Costs: for each face that is split, for each face by which one side has more, for each face
     * in the plane, and once for a plane that is not axial. */
    double cut, imbalance, used, oblique;
    double area; /* gain for the square root of the area that lies in the plane */
} SplitWeights;

static const SplitWeights WEIGHTS[] = {
    [BSP_FOR_FLOOD] = {.candidates = 6, .cut = 4, .imbalance = 1, .used = -2, .oblique = 10},
    [BSP_FOR_CELLS] = {48, .cut = 5, .imbalance = 0.3, .used = -3, .oblique = 8, .area = 0.03},
    [BSP_FOR_DETAIL] = {32, .cut = 6, .imbalance = 0.6, .used = -1},
};

/* A face's bounding box, as centre and half size, and its area. Every candidate plane needs
 * them. */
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

/* Cuts the list into `candidates` runs, and gives the cheapest plane among the largest face of each
 * run. */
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

/* The axial plane that halves the faces' centres along their longest spread. */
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
        depth >= HALVING_DEPTH && depth < TREE_DEPTH_LIMIT && depth % 2 && COUNT(faces) > 32;
    Linear plane = halve ? halving_plane(extents) : best_face_plane(faces, extents, weights);
    arrfree(extents);
    return plane;
}

/* Whether a face is coplanar with `plane`. It always is with its own, whatever rounding has done to
 * its corners. */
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
