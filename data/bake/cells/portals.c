#include "data/bake/cells/portals.h"

/* Portals are clipped to a cube of this half size, which holds every level and every eye. */
#define VOID_EDGE (LEVEL_EXTENT - POLYGON_EPSILON)

/* A point within this many units of a face is on it. */
#define TOUCHING 0.1

static void cast_vote(void *context, BspTree *leaf, const Polygon *piece)
{
    leaf->empty_votes += *(const double *)context * point_length(polygon_area_normal(piece));
}

/* Decides which leaves are empty and which solid. Each face votes, by area, that the leaves in
 * front of it are empty and those behind it solid, so that a sliver left by rounding cannot decide.
 * Frees the faces, and lists the leaves. */
static void classify_leaves(BspTree *node, BspTree ***leaves)
{
    if (!node->child[0]) {
        node->open = node->empty_votes >= 0;
        node->index = COUNT(*leaves);
        arrput(*leaves, node);
        return;
    }
    FOR_EACH (face, node->faces) {
        for (int side = 0; side < 2 && face->brush >= 0; side++) {
            double vote = face_looks_to(face, &node->plane) == side ? 1 : -1;
            bsp_tree_filter(node->child[side], &face->polygon,
                            point_scale(face->plane.gradient, vote), cast_vote, &vote);
        }
    }
    faces_free(node->faces);
    node->faces = NULL;
    classify_leaves(node->child[SIDE_FRONT], leaves);
    classify_leaves(node->child[SIDE_BACK], leaves);
}

typedef struct PortalSearch {
    PortalGraph *graph;
    Linear *walls; /* an stb_ds array: the current node's region is behind all these planes */
    Portal portal;
} PortalSearch;

static void found_back_leaf(void *context, BspTree *leaf, const Polygon *piece)
{
    PortalSearch *search = context;
    if (!leaf->open)
        return;
    search->portal.leaf[SIDE_BACK] = leaf;
    search->portal.polygon = polygon_copy(piece->points, piece->count);
    arrput(search->graph->portals, search->portal);
}

static void found_front_leaf(void *context, BspTree *leaf, const Polygon *piece)
{
    PortalSearch *search = context;
    BspTree *split = search->portal.split;
    search->portal.leaf[SIDE_FRONT] = leaf;
    if (leaf->open)
        bsp_tree_filter(split->child[SIDE_BACK], piece, point_scale(split->plane.gradient, -1),
                        found_back_leaf, search);
}

/* Clips each node's plane to the node's region, and filters it down both sides. Each piece with an
 * open leaf on both is a portal. */
static void find_portals(PortalSearch *search, BspTree *node)
{
    if (!node->child[0])
        return;
    Polygon section = polygon_of_plane(&node->plane);
    for (int i = COUNT(search->walls) - 1; i >= 0; i--)
        polygon_clip(&section, &search->walls[i]);
    search->portal.split = node;
    if (section.count)
        bsp_tree_filter(node->child[SIDE_FRONT], &section, node->plane.gradient, found_front_leaf,
                        search);
    polygon_free(&section);

    for (int side = 0; side < 2; side++) {
        arrput(search->walls, side == SIDE_FRONT ? linear_negate(node->plane) : node->plane);
        find_portals(search, node->child[side]);
        (void)arrpop(search->walls);
    }
}

/* Union-find over leaves: those that portals join are one connected component. Gives the leaf that
 * stands for the component of `leaf`. */
static int component_of(int *components, int leaf)
{
    while (components[leaf] != leaf)
        leaf = components[leaf] = components[components[leaf]];
    return leaf;
}

bool portal_reaches_void(const Portal *portal)
{
    const Polygon *polygon = &portal->polygon;
    for (int i = 0; i < polygon->count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (fabs(polygon->points[i].axis[axis]) > VOID_EDGE - 1)
                return true;
    return false;
}

/* Gives the union-find array, with an item for each leaf and one more for the void. */
static int *find_components(const PortalGraph *graph, int leaf_count)
{
    int *components = NULL;
    for (int i = 0; i <= leaf_count; i++)
        arrput(components, i);
    FOR_EACH (portal, graph->portals) {
        int front = component_of(components, portal->leaf[SIDE_FRONT]->index);
        components[component_of(components, portal->leaf[SIDE_BACK]->index)] = front;
        if (portal_reaches_void(portal))
            components[component_of(components, leaf_count)] = front;
    }
    return components;
}

/* Adds the leaves that hold `point` or touch it. */
static void find_leaves_at(const BspTree *node, Point point, const BspTree ***found)
{
    if (!node->child[0]) {
        arrput(*found, node);
        return;
    }
    double height = linear_at(&node->plane, point);
    if (height >= -TOUCHING)
        find_leaves_at(node->child[SIDE_FRONT], point, found);
    if (height <= TOUCHING)
        find_leaves_at(node->child[SIDE_BACK], point, found);
}

/* Marks in `reached` the components that a flood origin is in or touches. An origin that touches
 * both solid and the outside may be on the outer face of a wall, so it is a leak for certain only
 * if the player's eye is there. */
static void visit_flood_origin(PortalGraph *graph, Point origin, bool is_eye, int *components,
                               bool *reached)
{
    const BspTree **leaves = NULL, *outside = NULL;
    find_leaves_at(graph->root, origin, &leaves);
    bool touches_solid = false, touches_inside = false;
    FOR_EACH (leaf, leaves) {
        int component = component_of(components, (*leaf)->index);
        if (!(*leaf)->open)
            touches_solid = true;
        else if (component == component_of(components, graph->leaf_count))
            outside = *leaf;
        else
            reached[component] = graph->sealed = touches_inside = true;
    }
    arrfree(leaves);
    if (outside && !touches_inside && !graph->leaks) {
        graph->leaks = is_eye || !touches_solid;
        graph->leak = origin;
        graph->leak_leaf = outside;
    }
}

/* The flood fill: decides whether the level is sealed, and if so closes every leaf that no flood
 * origin reaches. */
static void close_unreached(PortalGraph *graph, BspTree **leaves, const Scene *scene)
{
    int *components = find_components(graph, COUNT(leaves));
    bool *reached = ZEROS_FOR(components, bool);
    graph->leaks = !graph->root->child[0];
    graph->leak = scene->start;
    graph->leak_leaf = graph->leaks ? graph->root : NULL;
    visit_flood_origin(graph, scene->start, true, components, reached);
    FOR_EACH (origin, scene->flood_origins)
        visit_flood_origin(graph, *origin, false, components, reached);
    FOR_EACH (trigger, scene->triggers)
        FOR_EACH (action, trigger->actions)
            if (action->kind == TRIGGER_TELEPORT)
                visit_flood_origin(graph, action->vector, true, components, reached);
    /* With no sealed component, an origin on a wall must be on the inner face of one that leaks. */
    graph->leaks |= graph->leak_leaf && !graph->sealed;
    graph->sealed &= !graph->leaks;
    for (int i = 0; graph->sealed && i < COUNT(leaves); i++)
        leaves[i]->open = reached[component_of(components, i)];
    free(reached);
    arrfree(components);
}

PortalGraph portal_graph_build(Face *faces, const Scene *scene, BspPurpose purpose)
{
    PortalGraph graph = {.root = bsp_tree_build(faces, purpose)};
    BspTree **leaves = NULL;
    classify_leaves(graph.root, &leaves);
    graph.leaf_count = COUNT(leaves);

    PortalSearch search = {.graph = &graph};
    Bounds cube = bounds_grow((Bounds){0}, VOID_EDGE);
    for (int i = 0; i < BOUNDS_SIDES; i++)
        arrput(search.walls, bounds_side(&cube, i));
    find_portals(&search, graph.root);
    arrfree(search.walls);

    close_unreached(&graph, leaves, scene);
    arrfree(leaves);
    return graph;
}

void portal_graph_free(PortalGraph *graph)
{
    bsp_tree_free(graph->root);
    FOR_EACH (portal, graph->portals)
        polygon_free(&portal->polygon);
    arrfree(graph->portals);
}

bool portal_graph_is_open_at(const PortalGraph *graph, Point point)
{
    const BspTree **leaves = NULL;
    find_leaves_at(graph->root, point, &leaves);
    bool is_open = false;
    FOR_EACH (leaf, leaves)
        is_open |= (*leaf)->open;
    arrfree(leaves);
    return is_open;
}

static void note_open(void *context, BspTree *leaf, const Polygon *piece)
{
    (void)piece;
    *(bool *)context |= leaf->open;
}

bool portal_graph_shows(const PortalGraph *graph, const Face *face)
{
    bool shown = false;
    bsp_tree_filter(graph->root, &face->polygon, face->plane.gradient, note_open, &shown);
    return shown;
}
