#include "render/light/dynamic_lamps.h"

#include "data/base/stamp.h"
#include "render/light/lamp_state.h"

/* A bit for each lamp that has reached a cell or a surface. It is valid only while `stamp` is
 * current. */
typedef struct LampMarks {
    uint32_t stamp, lamp_bits;
} LampMarks;

_Static_assert(DYNAMIC_LAMP_LIMIT <= 32, "each lamp has a bit of a word");

struct DynamicLamps {
    const Level *level;
    uint32_t stamp;   /* advances whenever the lamps or their occluders change */
    uint32_t changes; /* counts those changes, and may wrap */
    int32_t count;
    DynamicLampState states[DYNAMIC_LAMP_LIMIT];
    const Fixed16 *mover_positions;
    LampMarks *cells, *surfaces;
    uint32_t *queue; /* the cells that a flood has reached */
};

DynamicLamps *dynamic_lamps_create(Arena *arena, const Level *level)
{
    LampMarks *cells = ARENA_TAKE(arena, LampMarks, level->cell_count);
    LampMarks *surfaces = ARENA_TAKE(arena, LampMarks, level->surface_count);
    uint32_t *queue = ARENA_TAKE(arena, uint32_t, level->cell_count);
    DynamicLamps *dynamic_lamps = ARENA_TAKE(arena, DynamicLamps, 1);
    if (dynamic_lamps) {
        dynamic_lamps->level = level;
        dynamic_lamps->cells = cells;
        dynamic_lamps->surfaces = surfaces;
        dynamic_lamps->queue = queue;
    }
    return dynamic_lamps;
}

static uint32_t marked_lamps(const DynamicLamps *dynamic_lamps, const LampMarks *marks)
{
    return marks->stamp == dynamic_lamps->stamp ? marks->lamp_bits : 0;
}

static void mark(const DynamicLamps *dynamic_lamps, LampMarks *marks, int32_t lamp_index)
{
    *marks =
        (LampMarks){dynamic_lamps->stamp, marked_lamps(dynamic_lamps, marks) | 1U << lamp_index};
}

static bool is_within_reach(const DynamicLamp *lamp, const Box *box)
{
    Vector reach = {{lamp->reach, lamp->reach, lamp->reach}};
    return box_overlaps(
        box, &(Box){vector_subtract(lamp->position, reach), vector_add(lamp->position, reach)});
}

static bool outline_is_within_reach(const Level *level, const DynamicLamp *lamp, Outline outline)
{
    const uint32_t *corners = &level->corners[outline.first_corner];
    Box box = {level->vertices[corners[0]], level->vertices[corners[0]]};
    for (uint32_t i = 1; i < outline.corner_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            box.low.axis[axis] =
                int_min(box.low.axis[axis], level->vertices[corners[i]].axis[axis]);
            box.high.axis[axis] =
                int_max(box.high.axis[axis], level->vertices[corners[i]].axis[axis]);
        }
    }
    return is_within_reach(lamp, &box);
}

static void mark_details(DynamicLamps *dynamic_lamps, int32_t lamp_index, int32_t index,
                         Vector offset)
{
    const Level *level = dynamic_lamps->level;
    for (; index != NO_NODE; index = level->detail_nodes[index].links.child[SIDE_BACK]) {
        const DetailNode *detail = &level->detail_nodes[index];
        Box box = box_move(detail->bounds, offset);
        if (!is_within_reach(&dynamic_lamps->states[lamp_index].lamp, &box))
            return;
        for (uint32_t i = 0; i < (uint32_t)detail->facet_count[0] + detail->facet_count[1]; i++)
            mark(dynamic_lamps,
                 &dynamic_lamps->surfaces[level->facets[detail->first_facet + i].surface],
                 lamp_index);
        mark_details(dynamic_lamps, lamp_index, detail->links.child[SIDE_FRONT], offset);
    }
}

/* Which side of one of the BSP nodes above it a cell is on. */
static int side_of_cell(const Level *level, uint32_t cell, uint32_t node)
{
    int32_t child = cell_child((int32_t)cell);
    int32_t parent = (int32_t)level->cells[cell].parent;
    for (; parent > (int32_t)node; parent = level->bsp_nodes[parent].links.parent)
        child = parent;
    return level->bsp_nodes[node].links.child[SIDE_BACK] == child;
}

/* Light does not turn back, so it leaves a cell only by the inlets that face away from the lamp. */
static bool shines_through(const Level *level, const DynamicLamp *lamp, uint32_t cell,
                           const Inlet *inlet)
{
    int lamp_side = plane_height(&level->bsp_nodes[inlet->bsp_node].plane, lamp->position) < 0;
    return lamp_side == side_of_cell(level, cell, inlet->bsp_node) &&
           outline_is_within_reach(level, lamp, inlet->outline);
}

/* Marks the cells that a lamp reaches, breadth first, and the surfaces in them. */
static void flood(DynamicLamps *dynamic_lamps, int32_t lamp_index)
{
    const Level *level = dynamic_lamps->level;
    const DynamicLamp *lamp = &dynamic_lamps->states[lamp_index].lamp;
    int32_t start = level_cell_at(level, lamp->position);
    if (start == NO_NODE)
        return;
    mark(dynamic_lamps, &dynamic_lamps->cells[start], lamp_index);
    dynamic_lamps->queue[0] = (uint32_t)start;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        const Cell *cell = &level->cells[dynamic_lamps->queue[next]];
        for (uint32_t i = 0; i < cell->wall_count; i++)
            mark(dynamic_lamps,
                 &dynamic_lamps
                      ->surfaces[level->facets[level->walls[cell->first_wall + i].facet].surface],
                 lamp_index);
        mark_details(dynamic_lamps, lamp_index, cell->detail, (Vector){0});
        for (uint32_t i = 0; i < cell->inlet_count; i++) {
            const Inlet *inlet = &level->inlets[cell->first_inlet + i];
            LampMarks *beyond = &dynamic_lamps->cells[inlet->beyond];
            if (!(marked_lamps(dynamic_lamps, beyond) >> lamp_index & 1) &&
                shines_through(level, lamp, dynamic_lamps->queue[next], inlet)) {
                mark(dynamic_lamps, beyond, lamp_index);
                dynamic_lamps->queue[count++] = inlet->beyond;
            }
        }
    }
}

/* Whether `box` touches a cell that the lamp has reached, below `child` in the BSP tree. */
static bool touches_reached(const DynamicLamps *dynamic_lamps, int32_t lamp_index, int32_t child,
                            const Box *box)
{
    if (child < 0)
        return child != NO_NODE &&
               marked_lamps(dynamic_lamps, &dynamic_lamps->cells[cell_child(child)]) >> lamp_index &
                   1;
    const BspNode *node = &dynamic_lamps->level->bsp_nodes[child];
    Fixed16 lowest;
    Fixed16 highest;
    box_heights(box, &node->plane, &lowest, &highest);
    return (highest >= 0 &&
            touches_reached(dynamic_lamps, lamp_index, node->links.child[SIDE_FRONT], box)) ||
           (lowest <= 0 &&
            touches_reached(dynamic_lamps, lamp_index, node->links.child[SIDE_BACK], box));
}

static void mark_movers(DynamicLamps *dynamic_lamps, int32_t lamp_index)
{
    const Level *level = dynamic_lamps->level;
    for (uint32_t i = 0; dynamic_lamps->mover_positions && i < level->mover_count; i++) {
        Vector offset = mover_offset(level, &level->movers[i],
                                     view_mover_position(dynamic_lamps->mover_positions, i));
        Box box = box_move(level->movers[i].bounds, offset);
        if (level->movers[i].detail != NO_NODE &&
            is_within_reach(&dynamic_lamps->states[lamp_index].lamp, &box) &&
            touches_reached(dynamic_lamps, lamp_index, 0, &box))
            mark_details(dynamic_lamps, lamp_index, level->movers[i].detail, offset);
    }
}

void dynamic_lamps_follow(DynamicLamps *dynamic_lamps, const View *view)
{
    bool changed = dynamic_lamps->count != view->dynamic_lamp_count;
    dynamic_lamps->count = view->dynamic_lamp_count;
    dynamic_lamps->mover_positions = view->mover_positions;
    for (int32_t i = 0; i < dynamic_lamps->count; i++) {
        DynamicLampState state;
        lamp_state_set(&state, &view->dynamic_lamps[i], dynamic_lamps->level, view);
        changed |= __builtin_memcmp(&state, &dynamic_lamps->states[i], sizeof state) != 0;
        dynamic_lamps->states[i] = state;
    }
    if (!changed)
        return;
    dynamic_lamps->changes++;
    if (stamp_advance(&dynamic_lamps->stamp)) {
        const Level *level = dynamic_lamps->level;
        __builtin_memset(dynamic_lamps->cells, 0, level->cell_count * sizeof(LampMarks));
        __builtin_memset(dynamic_lamps->surfaces, 0, level->surface_count * sizeof(LampMarks));
    }
    for (int32_t i = 0; i < dynamic_lamps->count; i++) {
        flood(dynamic_lamps, i);
        mark_movers(dynamic_lamps, i);
    }
}

uint32_t dynamic_lamps_version(const DynamicLamps *dynamic_lamps, uint32_t surface)
{
    return marked_lamps(dynamic_lamps, &dynamic_lamps->surfaces[surface])
               ? 2 * dynamic_lamps->changes + 1
               : 0;
}

void dynamic_lamps_add_light(const DynamicLamps *dynamic_lamps, uint32_t surface, Rect samples,
                             int32_t (*light)[3], int32_t pitch)
{
    const Surface *lit = &dynamic_lamps->level->surfaces[surface];
    Vector offset = {0};
    if (lit->mover_id && dynamic_lamps->mover_positions)
        offset =
            mover_offset(dynamic_lamps->level, &dynamic_lamps->level->movers[lit->mover_id - 1],
                         view_mover_position(dynamic_lamps->mover_positions, lit->mover_id - 1));
    for (uint32_t rest = marked_lamps(dynamic_lamps, &dynamic_lamps->surfaces[surface]); rest;
         rest &= rest - 1)
        lamp_state_light_surface(&dynamic_lamps->states[__builtin_ctz(rest)], lit, offset, samples,
                                 light, pitch);
}

uint32_t dynamic_lamps_reaching(const DynamicLamps *dynamic_lamps, const Box *box)
{
    uint32_t lamp_bits = 0;
    for (int32_t i = 0; i < dynamic_lamps->count; i++)
        if (is_within_reach(&dynamic_lamps->states[i].lamp, box) &&
            touches_reached(dynamic_lamps, i, 0, box))
            lamp_bits |= 1U << i;
    return lamp_bits;
}

void dynamic_lamps_light_point(const DynamicLamps *dynamic_lamps, uint32_t lamp_bits, Vector point,
                               Vector normal, uint32_t mover_id, int32_t light[3])
{
    for (; lamp_bits; lamp_bits &= lamp_bits - 1)
        lamp_state_light_point(&dynamic_lamps->states[__builtin_ctz(lamp_bits)], point, normal,
                               mover_id, light);
}
