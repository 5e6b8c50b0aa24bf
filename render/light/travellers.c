#include "render/light/travellers.h"

#include "render/light/lantern.h"
#include "render/stamp.h"

/* Which lanterns have reached a cell or a surface, as bits. It holds only while `stamp` is current.
 */
typedef struct Visitors {
    uint32_t stamp, lanterns;
} Visitors;

struct DynamicLamps {
    const Level *level;
    uint32_t stamp;   /* advances with each change */
    uint32_t changes; /* counts them, and may wrap */
    int32_t count;
    Lantern lanterns[DYNAMIC_LAMP_LIMIT];
    const Fixed16 *mover_positions;
    Visitors *cells, *surfaces;
    uint32_t *queue; /* of cells */
};

DynamicLamps *dynamic_lamps_create(Arena *arena, const Level *level)
{
    Visitors *cells = ARENA_TAKE(arena, Visitors, level->cell_count);
    Visitors *surfaces = ARENA_TAKE(arena, Visitors, level->surface_count);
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

static uint32_t visitors_of(const DynamicLamps *dynamic_lamps, const Visitors *visitors)
{
    return visitors->stamp == dynamic_lamps->stamp ? visitors->lanterns : 0;
}

static void visit(const DynamicLamps *dynamic_lamps, Visitors *visitors, int32_t lantern)
{
    *visitors =
        (Visitors){dynamic_lamps->stamp, visitors_of(dynamic_lamps, visitors) | 1U << lantern};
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

static void visit_details(DynamicLamps *dynamic_lamps, int32_t lantern, int32_t index,
                          Vector offset)
{
    const Level *level = dynamic_lamps->level;
    for (; index != NO_NODE; index = level->detail_nodes[index].links.child[SIDE_BACK]) {
        const DetailNode *detail = &level->detail_nodes[index];
        Box box = box_move(detail->bounds, offset);
        if (!is_within_reach(&dynamic_lamps->lanterns[lantern].lamp, &box))
            return;
        for (uint32_t i = 0; i < (uint32_t)detail->facet_count[0] + detail->facet_count[1]; i++)
            visit(dynamic_lamps,
                  &dynamic_lamps->surfaces[level->facets[detail->first_facet + i].surface],
                  lantern);
        visit_details(dynamic_lamps, lantern, detail->links.child[SIDE_FRONT], offset);
    }
}

/* Which side of one of its splits a cell is on. */
static int side_of_cell(const Level *level, uint32_t cell, uint32_t split)
{
    int32_t child = cell_child((int32_t)cell);
    int32_t parent = (int32_t)level->cells[cell].parent;
    for (; parent > (int32_t)split; parent = level->bsp_nodes[parent].links.parent)
        child = parent;
    return level->bsp_nodes[split].links.child[SIDE_BACK] == child;
}

/* Light does not turn back, so it leaves a cell only by the inlets that face away from the lamp. */
static bool shines_through(const Level *level, const DynamicLamp *lamp, uint32_t cell,
                           const Inlet *inlet)
{
    int lamp_side = plane_height(&level->bsp_nodes[inlet->bsp_node].plane, lamp->position) < 0;
    return lamp_side == side_of_cell(level, cell, inlet->bsp_node) &&
           outline_is_within_reach(level, lamp, inlet->outline);
}

static void flood(DynamicLamps *dynamic_lamps, int32_t lantern)
{
    const Level *level = dynamic_lamps->level;
    const DynamicLamp *lamp = &dynamic_lamps->lanterns[lantern].lamp;
    int32_t start = level_cell_at(level, lamp->position);
    if (start == NO_NODE)
        return;
    visit(dynamic_lamps, &dynamic_lamps->cells[start], lantern);
    dynamic_lamps->queue[0] = (uint32_t)start;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        const Cell *cell = &level->cells[dynamic_lamps->queue[next]];
        for (uint32_t i = 0; i < cell->wall_count; i++)
            visit(dynamic_lamps,
                  &dynamic_lamps
                       ->surfaces[level->facets[level->walls[cell->first_wall + i].facet].surface],
                  lantern);
        visit_details(dynamic_lamps, lantern, cell->detail, (Vector){0});
        for (uint32_t i = 0; i < cell->inlet_count; i++) {
            const Inlet *inlet = &level->inlets[cell->first_inlet + i];
            Visitors *beyond = &dynamic_lamps->cells[inlet->beyond];
            if (!(visitors_of(dynamic_lamps, beyond) >> lantern & 1) &&
                shines_through(level, lamp, dynamic_lamps->queue[next], inlet)) {
                visit(dynamic_lamps, beyond, lantern);
                dynamic_lamps->queue[count++] = inlet->beyond;
            }
        }
    }
}

/* Whether `box` touches a cell below `child` that the lantern has reached. */
static bool touches_reached(const DynamicLamps *dynamic_lamps, int32_t lantern, int32_t child,
                            const Box *box)
{
    if (child < 0)
        return child != NO_NODE &&
               visitors_of(dynamic_lamps, &dynamic_lamps->cells[cell_child(child)]) >> lantern & 1;
    const BspNode *split = &dynamic_lamps->level->bsp_nodes[child];
    Fixed16 lowest;
    Fixed16 highest;
    box_heights(box, &split->plane, &lowest, &highest);
    return (highest >= 0 &&
            touches_reached(dynamic_lamps, lantern, split->links.child[SIDE_FRONT], box)) ||
           (lowest <= 0 &&
            touches_reached(dynamic_lamps, lantern, split->links.child[SIDE_BACK], box));
}

static void visit_movers(DynamicLamps *dynamic_lamps, int32_t lantern)
{
    const Level *level = dynamic_lamps->level;
    for (uint32_t i = 0; dynamic_lamps->mover_positions && i < level->mover_count; i++) {
        Vector offset = mover_offset(level, &level->movers[i],
                                     view_mover_position(dynamic_lamps->mover_positions, i));
        Box box = box_move(level->movers[i].bounds, offset);
        if (level->movers[i].detail != NO_NODE &&
            is_within_reach(&dynamic_lamps->lanterns[lantern].lamp, &box) &&
            touches_reached(dynamic_lamps, lantern, 0, &box))
            visit_details(dynamic_lamps, lantern, level->movers[i].detail, offset);
    }
}

void dynamic_lamps_follow(DynamicLamps *dynamic_lamps, const View *view)
{
    bool changed = dynamic_lamps->count != view->dynamic_lamp_count;
    dynamic_lamps->count = view->dynamic_lamp_count;
    dynamic_lamps->mover_positions = view->mover_positions;
    for (int32_t i = 0; i < dynamic_lamps->count; i++) {
        Lantern lantern;
        lantern_set(&lantern, &view->dynamic_lamps[i], dynamic_lamps->level, view);
        changed |= __builtin_memcmp(&lantern, &dynamic_lamps->lanterns[i], sizeof lantern) != 0;
        dynamic_lamps->lanterns[i] = lantern;
    }
    if (!changed)
        return;
    dynamic_lamps->changes++;
    if (stamp_advance(&dynamic_lamps->stamp)) {
        const Level *level = dynamic_lamps->level;
        __builtin_memset(dynamic_lamps->cells, 0, level->cell_count * sizeof(Visitors));
        __builtin_memset(dynamic_lamps->surfaces, 0, level->surface_count * sizeof(Visitors));
    }
    for (int32_t i = 0; i < dynamic_lamps->count; i++) {
        flood(dynamic_lamps, i);
        visit_movers(dynamic_lamps, i);
    }
}

uint32_t dynamic_lamps_version(const DynamicLamps *dynamic_lamps, uint32_t surface)
{
    return visitors_of(dynamic_lamps, &dynamic_lamps->surfaces[surface])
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
    for (uint32_t rest = visitors_of(dynamic_lamps, &dynamic_lamps->surfaces[surface]); rest;
         rest &= rest - 1)
        lantern_add_light(&dynamic_lamps->lanterns[__builtin_ctz(rest)], lit, offset, samples,
                          light, pitch);
}

uint32_t dynamic_lamps_reaching(const DynamicLamps *dynamic_lamps, const Box *box)
{
    uint32_t lanterns = 0;
    for (int32_t i = 0; i < dynamic_lamps->count; i++)
        if (is_within_reach(&dynamic_lamps->lanterns[i].lamp, box) &&
            touches_reached(dynamic_lamps, i, 0, box))
            lanterns |= 1U << i;
    return lanterns;
}

void dynamic_lamps_light_point(const DynamicLamps *dynamic_lamps, uint32_t lanterns, Vector point,
                               Vector normal, uint32_t mover_id, int32_t light[3])
{
    for (; lanterns; lanterns &= lanterns - 1)
        lantern_light_point(&dynamic_lamps->lanterns[__builtin_ctz(lanterns)], point, normal,
                            mover_id, light);
}
