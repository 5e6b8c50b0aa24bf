#include "render/visibility/inlet_walk.h"

#include "data/base/stamp.h"

enum { NO_FACET = -1 };

typedef struct BspNodeState {
    uint32_t reached; /* the last frame in which a cell below it was reached */
    /* A list of the facets in its plane that cells on the near side have asked for. */
    int32_t walls;
    bool on_near_side; /* the walk is there now, so what lies in the plane faces the eye */
    bool grazing;      /* the eye is so near the plane that its inlets may not project well */
} BspNodeState;

typedef struct CellState {
    uint32_t reached; /* the last frame in which it was */
    Rect bound;       /* holds all of the screen through which it can be seen */
} CellState;

typedef struct FacetState {
    uint32_t listed; /* the last frame in which it was put in its node's list */
    int32_t next;    /* in that list */
    int32_t cell;    /* the first cell that listed the facet */
} FacetState;

void inlet_walk_init(InletWalk *walk, Arena *arena, Drawing *drawing)
{
    const Level *level = drawing->level;
    *walk = (InletWalk){.drawing = drawing};
    fragments_init(&walk->fragments, arena, level);
    walk->bsp_nodes = ARENA_TAKE(arena, BspNodeState, level->bsp_node_count);
    walk->cells = ARENA_TAKE(arena, CellState, level->cell_count);
    walk->facets = ARENA_TAKE(arena, FacetState, level->facet_count);
}

/* Records that a cell can be seen within `bound`, and marks the way down the tree to it. */
static void reach(InletWalk *walk, uint32_t cell, Rect bound)
{
    const Level *level = walk->drawing->level;
    CellState *state = &walk->cells[cell];
    if (state->reached == walk->frame) {
        state->bound = rect_union(state->bound, bound);
        return;
    }
    *state = (CellState){walk->frame, bound};
    int32_t node = (int32_t)level->cells[cell].parent;
    for (; node != NO_NODE && walk->bsp_nodes[node].reached != walk->frame;
         node = level->bsp_nodes[node].links.parent)
        walk->bsp_nodes[node].reached = walk->frame;
}

/* Whether the eye is within a unit of the outline's bounding box. */
static bool eye_is_at(const Drawing *drawing, Outline outline)
{
    const Level *level = drawing->level;
    uint32_t all_beyond = ~0U;
    for (uint32_t i = 0; i < outline.corner_count; i++) {
        Vector corner = level->vertices[level->corners[outline.first_corner + i]];
        Vector away = vector_subtract(corner, drawing->camera.eye);
        uint32_t beyond = 0;
        for (int axis = 0; axis < 3; axis++)
            beyond = beyond << 2 | (away.axis[axis] > FIXED16_ONE) << 1 |
                     (away.axis[axis] < -FIXED16_ONE);
        all_beyond &= beyond;
    }
    return all_beyond == 0;
}

/* Portal clipping: reaches the cell beyond an inlet, through the part of `bound` that the inlet
 * fills. An inlet that the eye is in passes all of `bound`. */
static void pass_inlet(InletWalk *walk, const Inlet *inlet, Rect bound)
{
    Drawing *drawing = walk->drawing;
    const BspNodeState *node = &walk->bsp_nodes[inlet->bsp_node];
    const CellState *beyond = &walk->cells[inlet->beyond];
    if (!node->on_near_side ||
        (beyond->reached == walk->frame && rect_contains(beyond->bound, bound)))
        return;
    if (!node->grazing || !eye_is_at(drawing, inlet->outline)) {
        ScreenPolygon polygon;
        if (!clip_outline(&drawing->clipper, &drawing->camera, inlet->outline, &polygon) ||
            drawing_is_beyond_horizon(drawing, &polygon))
            return;
        bound = rect_intersection(bound, polygon.rect);
    }
    if (!rect_is_empty(bound))
        reach(walk, inlet->beyond, bound);
}

/* Lists a wall unless it is a back face. A wall is behind all that is on the near side of its BSP
 * node, so it waits at that node for its turn. */
static void list_wall(InletWalk *walk, const Wall *wall, int32_t cell)
{
    BspNodeState *node = &walk->bsp_nodes[wall->bsp_node];
    FacetState *facet = &walk->facets[wall->facet];
    if (node->on_near_side && facet->listed != walk->frame) {
        *facet = (FacetState){walk->frame, node->walls, cell};
        node->walls = (int32_t)wall->facet;
    }
}

static void visit_cell(InletWalk *walk, int32_t index, FragmentList list)
{
    Drawing *drawing = walk->drawing;
    const Level *level = drawing->level;
    const Cell *cell = &level->cells[index];
    Rect bound = walk->everywhere ? drawing->camera.screen : walk->cells[index].bound;
    bound = drawing_open_part(drawing, bound);
    if (rect_is_empty(bound))
        return;
    drawing->cell = index;
    if (drawing->meshes)
        meshes_gather(drawing->meshes, &drawing->cover, index, drawing->horizon);
    if (cell->detail != NO_NODE || list.count) {
        details_draw(drawing, &walk->fragments, cell->detail, list, bound);
        bound = drawing->cover.method->trim(&drawing->cover, bound);
    }
    for (uint32_t i = 0; i < cell->wall_count; i++)
        list_wall(walk, &level->walls[cell->first_wall + i], index);
    for (uint32_t i = 0; i < cell->inlet_count && !walk->everywhere; i++)
        pass_inlet(walk, &level->inlets[cell->first_inlet + i], bound);
}

static bool is_reached(const InletWalk *walk, int32_t child)
{
    if (child == NO_NODE || walk->everywhere)
        return child != NO_NODE;
    return walk->frame ==
           (child >= 0 ? walk->bsp_nodes[child].reached : walk->cells[cell_child(child)].reached);
}

static void visit_node(InletWalk *walk, int32_t index, FragmentList list);

static inline void visit_side(InletWalk *walk, const BspNode *node, int side, bool near,
                              FragmentList list)
{
    int32_t child = node->links.child[side];
    if (!is_reached(walk, child) || walk->drawing->cover.open_count == 0)
        return;
    list = fragments_on_side(&walk->fragments, list, &node->plane, side, near);
    if (child >= 0)
        visit_node(walk, child, list);
    else
        visit_cell(walk, cell_child(child), list);
}

/* Front-to-back BSP traversal: the near side, then the walls in the plane, then the far side. */
static void visit_node(InletWalk *walk, int32_t index, FragmentList list)
{
    Drawing *drawing = walk->drawing;
    const BspNode *node = &drawing->level->bsp_nodes[index];
    BspNodeState *state = &walk->bsp_nodes[index];
    Fixed16 height = plane_height(&node->plane, drawing->camera.eye);
    int near = height < 0;

    *state = (BspNodeState){state->reached, NO_FACET, true, int_abs(height) < FIXED16_ONE};
    visit_side(walk, node, near, true, list);
    state->on_near_side = false;
    for (int32_t facet = state->walls; facet != NO_FACET; facet = walk->facets[facet].next) {
        drawing->cell = walk->facets[facet].cell;
        drawing_add_facet(drawing, &drawing->level->facets[facet], &drawing->camera);
    }
    visit_side(walk, node, !near, false, list);
}

static void begin_frame(InletWalk *walk)
{
    const Level *level = walk->drawing->level;
    if (!stamp_advance(&walk->frame))
        return;
    __builtin_memset(walk->bsp_nodes, 0, level->bsp_node_count * sizeof *walk->bsp_nodes);
    __builtin_memset(walk->cells, 0, level->cell_count * sizeof *walk->cells);
    __builtin_memset(walk->facets, 0, level->facet_count * sizeof *walk->facets);
}

void inlet_walk_run(InletWalk *walk)
{
    Drawing *drawing = walk->drawing;
    begin_frame(walk);
    int32_t start = level_cell_at(drawing->level, drawing->camera.eye);
    walk->everywhere = start == NO_NODE;
    if (!walk->everywhere)
        reach(walk, (uint32_t)start, drawing->camera.screen);
    visit_node(walk, 0, fragments_of_visible_movers(&walk->fragments, drawing));
}
