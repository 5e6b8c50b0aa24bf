#include "data/import/doom/subsectors.h"

enum { CANDIDATES = 24, OUTER_MARGIN = 64, OUTER_SIDES = 4 };

/* A line segment: part of a linedef or of a partition line. */
typedef struct Seg {
    Point ends[2];
    const DoomLinedef *line; /* or NULL */
} Seg;

/* A node of the 2D BSP tree. As in a BspNode, each child is a node, NO_NODE or an encoded leaf. */
struct DoomNode {
    Linear plane;
    int child[2];
    Seg partition; /* the partition line, clipped to the node's region */
    Seg *segs;     /* the segs that lie on the partition line */
};

static PlaneSide classify(const Seg *seg, const Linear *plane)
{
    Point ends[] = {seg->ends[0], seg->ends[1]};
    return polygon_classify(&(Polygon){ends, 2}, plane);
}

/* Splits a seg that spans `plane`. */
static void divide(const Seg *seg, const Linear *plane, Seg parts[2])
{
    double first = linear_at(plane, seg->ends[0]), last = linear_at(plane, seg->ends[1]);
    Point middle = point_along(seg->ends[0], point_subtract(seg->ends[1], seg->ends[0]),
                               first / (first - last));
    parts[SIDE_FRONT] = parts[SIDE_BACK] = *seg;
    parts[SIDE_FRONT].ends[first > 0] = parts[SIDE_BACK].ends[first < 0] = middle;
}

static Linear choose_plane(const Seg *segs)
{
    const Linear *best = &segs->line->plane;
    int least = INT32_MAX;
    for (int i = 0; i < COUNT(segs); i += COUNT(segs) / CANDIDATES + 1) {
        const Linear *plane = &segs[i].line->plane;
        int counts[4] = {0};
        FOR_EACH (seg, segs)
            counts[classify(seg, plane)]++;
        bool is_oblique = plane->gradient.x != 0 && plane->gradient.y != 0;
        int cost = 16 * counts[PLANE_SPANNING] - 4 * counts[PLANE_ON] + 16 * is_oblique +
                   abs(counts[PLANE_FRONT] - counts[PLANE_BACK]);
        best = cost < least ? plane : best;
        least = int_min(cost, least);
    }
    return *best;
}

static double distance_along(const Linear *plane, Point point)
{
    return point_dot(doom_line_direction(plane), point);
}

/* The edge of `outline` that lies in `plane`, ordered along doom_line_direction(). */
static Seg edge_in(const Polygon *outline, const Linear *plane)
{
    Seg edge = {0};
    double first = INFINITY, last = -INFINITY;
    for (int i = 0; i < outline->count; i++) {
        Point corner = outline->points[i];
        double distance = distance_along(plane, corner);
        if (fabs(linear_at(plane, corner)) > POLYGON_EPSILON)
            continue;
        edge.ends[0] = distance < first ? corner : edge.ends[0];
        edge.ends[1] = distance > last ? corner : edge.ends[1];
        first = fmin(first, distance);
        last = fmax(last, distance);
    }
    return edge;
}

/* Consumes `segs`. The node keeps those on its partition line, and the rest go to `sides`. */
static void partition_segs(DoomNode *node, Seg *segs, Seg *sides[2])
{
    FOR_EACH (seg, segs) {
        PlaneSide where = classify(seg, &node->plane);
        Seg parts[2];
        if (where == PLANE_ON) {
            arrput(node->segs, *seg);
        } else if (where == PLANE_SPANNING) {
            divide(seg, &node->plane, parts);
            arrput(sides[SIDE_FRONT], parts[SIDE_FRONT]);
            arrput(sides[SIDE_BACK], parts[SIDE_BACK]);
        } else {
            arrput(sides[where == PLANE_BACK], *seg);
        }
    }
    arrfree(segs);
}

typedef struct NodeBuilder {
    DoomBsp *bsp;
    Bounds outer_box;
    bool gave_up;
} NodeBuilder;

/* Builds a subtree, and returns it as a child index. Consumes `region` and `segs`. The first
 * OUTER_SIDES partitions are the sides of the outer box. */
static int build_node(NodeBuilder *builder, Polygon region, Seg *segs, int depth)
{
    DoomBsp *bsp = builder->bsp;
    builder->gave_up |= depth > NODE_BUILDER_DEPTH_LIMIT || COUNT(bsp->nodes) > SUBSECTOR_LIMIT;
    if (builder->gave_up || !region.count || (!segs && depth >= OUTER_SIDES)) {
        arrfree(segs);
        arrput(bsp->subsectors, ((Subsector){.outline = region, .sector = NO_SECTOR}));
        return cell_child(COUNT(bsp->subsectors) - 1);
    }
    DoomNode node = {depth < OUTER_SIDES ? bounds_side(&builder->outer_box, depth)
                                         : choose_plane(segs),
                     .child = {NO_NODE, NO_NODE}};
    Seg *sides[2] = {NULL, NULL};
    Polygon regions[2];
    partition_segs(&node, segs, sides);
    polygon_split(region, &node.plane, &regions[SIDE_FRONT], &regions[SIDE_BACK]);
    node.partition = edge_in(&regions[SIDE_BACK], &node.plane);
    int index = COUNT(bsp->nodes);
    arrput(bsp->nodes, node);
    if (depth < OUTER_SIDES)
        polygon_free(&regions[SIDE_FRONT]);
    for (int side = depth < OUTER_SIDES; side < 2; side++) {
        int child = build_node(builder, regions[side], sides[side], depth + 1);
        bsp->nodes[index].child[side] = child;
    }
    return index;
}

static void add_edge(DoomBsp *bsp, const DoomNode *node, const int subsectors[2], const Seg *seg)
{
    bool is_reversed = seg->line && point_dot(seg->line->plane.gradient, node->plane.gradient) < 0;
    SubsectorEdge edge = {
        node->plane, {seg->ends[0], seg->ends[1]}, subsectors[SIDE_FRONT], is_reversed, seg->line};
    arrput(bsp->subsectors[subsectors[SIDE_BACK]].edges, edge);
    edge = (SubsectorEdge){linear_negate(node->plane),
                           {seg->ends[1], seg->ends[0]},
                           subsectors[SIDE_BACK],
                           !is_reversed,
                           seg->line};
    if (subsectors[SIDE_FRONT] != NO_SUBSECTOR)
        arrput(bsp->subsectors[subsectors[SIDE_FRONT]].edges, edge);
}

/* Adds the edges that two subsectors share on a partition line, split wherever a linedef begins or
 * ends. */
static void add_edges(DoomBsp *bsp, const DoomNode *node, const int subsectors[2], Seg shared)
{
    const double slack = 10 * POLYGON_EPSILON;
    double at = distance_along(&node->plane, shared.ends[0]);
    double end = distance_along(&node->plane, shared.ends[1]);
    while (at < end) {
        Seg piece = shared;
        double next = end;
        FOR_EACH (seg, node->segs) {
            int ends_passed = 0;
            for (int i = 0; i < 2; i++) {
                double distance = distance_along(&node->plane, seg->ends[i]);
                ends_passed += distance <= at + slack;
                if (distance > at + slack && distance < fmin(next, end - slack)) {
                    next = distance;
                    piece.ends[1] = seg->ends[i];
                }
            }
            piece.line = ends_passed == 1 ? seg->line : piece.line;
        }
        add_edge(bsp, node, subsectors, &piece);
        shared.ends[0] = piece.ends[1];
        at = next;
    }
}

/* Pushes part of a partition line down the subtrees on its two sides, until it has one subsector on
 * each. */
static void find_edges(DoomBsp *bsp, const DoomNode *node, Seg seg, int front, int back)
{
    if (back == NO_NODE) /* this side of the outer box runs on past the next */
        return;
    if (front < 0 && back < 0) {
        int subsectors[] = {cell_child(front), cell_child(back)};
        add_edges(bsp, node, subsectors, seg);
        return;
    }
    const DoomNode *below = &bsp->nodes[front >= 0 ? front : back];
    PlaneSide where = classify(&seg, &below->plane);
    Seg parts[2] = {seg, seg};
    if (where == PLANE_SPANNING)
        divide(&seg, &below->plane, parts);
    for (int side = 0; side < 2; side++)
        if (where & (side == SIDE_FRONT ? PLANE_FRONT : PLANE_BACK))
            find_edges(bsp, node, parts[side], front >= 0 ? below->child[side] : front,
                       front >= 0 ? back : below->child[side]);
}

/* Chooses a subsector's sector: the linedefs round it vote by length, so a sector need not be
 * closed. A subsector that touches the outer box is solid. */
static int elect_sector(const Subsector *subsector)
{
    int elected = NO_SECTOR;
    double most = 0;
    FOR_EACH (edge, subsector->edges) {
        if (edge->neighbour == NO_SUBSECTOR)
            return NO_SECTOR;
        if (!edge->line)
            continue;
        int sector = edge->line->sides[!edge->side].sector;
        double votes = 0;
        FOR_EACH (other, subsector->edges)
            if (other->line && other->line->sides[!other->side].sector == sector)
                votes += point_length(point_subtract(other->ends[1], other->ends[0]));
        elected = votes > most ? sector : elected;
        most = fmax(votes, most);
    }
    return elected;
}

bool doom_bsp_build(DoomBsp *bsp, const DoomMap *map)
{
    NodeBuilder builder = {bsp, bounds_empty(), false};
    Seg *segs = NULL;
    FOR_EACH (line, map->lines) {
        bounds_include(&builder.outer_box, line->ends[0]);
        bounds_include(&builder.outer_box, line->ends[1]);
        if (line->sides[SIDE_FRONT].sector != line->sides[SIDE_BACK].sector)
            arrput(segs, ((Seg){{line->ends[0], line->ends[1]}, line}));
    }
    builder.outer_box = bounds_grow(builder.outer_box, OUTER_MARGIN);
    build_node(&builder, polygon_of_plane(&(Linear){.gradient.z = 1}), segs, 0);
    if (builder.gave_up)
        return false;
    FOR_EACH (node, bsp->nodes)
        find_edges(bsp, node, node->partition, node->child[SIDE_FRONT], node->child[SIDE_BACK]);
    FOR_EACH (subsector, bsp->subsectors)
        subsector->sector = elect_sector(subsector);
    return true;
}

void doom_bsp_free(DoomBsp *bsp)
{
    FOR_EACH (subsector, bsp->subsectors) {
        polygon_free(&subsector->outline);
        arrfree(subsector->edges);
    }
    FOR_EACH (node, bsp->nodes)
        arrfree(node->segs);
    arrfree(bsp->subsectors);
    arrfree(bsp->nodes);
}

int doom_bsp_sector_at(const DoomBsp *bsp, Point point)
{
    int child = 0;
    while (child >= 0)
        child = bsp->nodes[child].child[linear_at(&bsp->nodes[child].plane, point) < 0];
    return child == NO_NODE ? NO_SECTOR : bsp->subsectors[cell_child(child)].sector;
}
