#include "render/light/travellers.h"

#include "render/light/lantern.h"
#include "render/stamp.h"

/* Which lanterns have reached a cell or a surface, as bits. It holds only while `stamp` is current.
 */
typedef struct Visitors {
    uint32_t stamp, lanterns;
} Visitors;

struct Travellers {
    const Level *level;
    uint32_t stamp;   /* advances with each change */
    uint32_t changes; /* counts them, and may wrap */
    int32_t count;
    Lantern lanterns[TRAVELLER_LIMIT];
    const Fixed16 *openness;
    Visitors *cells, *surfaces;
    uint32_t *queue; /* of cells */
};

Travellers *travellers_create(Arena *arena, const Level *level)
{
    Visitors *cells = ARENA_TAKE(arena, Visitors, level->cell_count);
    Visitors *surfaces = ARENA_TAKE(arena, Visitors, level->surface_count);
    uint32_t *queue = ARENA_TAKE(arena, uint32_t, level->cell_count);
    Travellers *travellers = ARENA_TAKE(arena, Travellers, 1);
    if (travellers) {
        travellers->level = level;
        travellers->cells = cells;
        travellers->surfaces = surfaces;
        travellers->queue = queue;
    }
    return travellers;
}

static uint32_t visitors_of(const Travellers *travellers, const Visitors *visitors)
{
    return visitors->stamp == travellers->stamp ? visitors->lanterns : 0;
}

static void visit(const Travellers *travellers, Visitors *visitors, int32_t lantern)
{
    *visitors = (Visitors){travellers->stamp, visitors_of(travellers, visitors) | 1U << lantern};
}

static bool is_within_reach(const Traveller *lamp, const Box *box)
{
    Vector reach = {{lamp->reach, lamp->reach, lamp->reach}};
    return box_overlaps(
        box, &(Box){vector_subtract(lamp->position, reach), vector_add(lamp->position, reach)});
}

static bool outline_is_within_reach(const Level *level, const Traveller *lamp, Outline outline)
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

static void visit_details(Travellers *travellers, int32_t lantern, int32_t index, Vector offset)
{
    const Level *level = travellers->level;
    for (; index != NO_NODE; index = level->details[index].links.child[SIDE_BACK]) {
        const Detail *detail = &level->details[index];
        Box box = box_move(detail->bounds, offset);
        if (!is_within_reach(&travellers->lanterns[lantern].lamp, &box))
            return;
        for (uint32_t i = 0; i < (uint32_t)detail->facet_count[0] + detail->facet_count[1]; i++)
            visit(travellers, &travellers->surfaces[level->facets[detail->first_facet + i].surface],
                  lantern);
        visit_details(travellers, lantern, detail->links.child[SIDE_FRONT], offset);
    }
}

/* Which side of one of its splits a cell is on. */
static int side_of_cell(const Level *level, uint32_t cell, uint32_t split)
{
    int32_t child = cell_child((int32_t)cell);
    int32_t parent = (int32_t)level->cells[cell].parent;
    for (; parent > (int32_t)split; parent = level->splits[parent].links.parent)
        child = parent;
    return level->splits[split].links.child[SIDE_BACK] == child;
}

/* Light does not turn back, so it leaves a cell only by the inlets that face away from the lamp. */
static bool shines_through(const Level *level, const Traveller *lamp, uint32_t cell,
                           const Inlet *inlet)
{
    int lamp_side = plane_height(&level->splits[inlet->split].plane, lamp->position) < 0;
    return lamp_side == side_of_cell(level, cell, inlet->split) &&
           outline_is_within_reach(level, lamp, inlet->outline);
}

static void flood(Travellers *travellers, int32_t lantern)
{
    const Level *level = travellers->level;
    const Traveller *lamp = &travellers->lanterns[lantern].lamp;
    int32_t start = level_cell_at(level, lamp->position);
    if (start == NO_NODE)
        return;
    visit(travellers, &travellers->cells[start], lantern);
    travellers->queue[0] = (uint32_t)start;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        const Cell *cell = &level->cells[travellers->queue[next]];
        for (uint32_t i = 0; i < cell->wall_count; i++)
            visit(travellers,
                  &travellers
                       ->surfaces[level->facets[level->walls[cell->first_wall + i].facet].surface],
                  lantern);
        visit_details(travellers, lantern, cell->detail, (Vector){0});
        for (uint32_t i = 0; i < cell->inlet_count; i++) {
            const Inlet *inlet = &level->inlets[cell->first_inlet + i];
            Visitors *beyond = &travellers->cells[inlet->beyond];
            if (!(visitors_of(travellers, beyond) >> lantern & 1) &&
                shines_through(level, lamp, travellers->queue[next], inlet)) {
                visit(travellers, beyond, lantern);
                travellers->queue[count++] = inlet->beyond;
            }
        }
    }
}

/* Whether `box` touches a cell below `child` that the lantern has reached. */
static bool touches_reached(const Travellers *travellers, int32_t lantern, int32_t child,
                            const Box *box)
{
    if (child < 0)
        return child != NO_NODE &&
               visitors_of(travellers, &travellers->cells[cell_child(child)]) >> lantern & 1;
    const Split *split = &travellers->level->splits[child];
    Fixed16 lowest;
    Fixed16 highest;
    box_heights(box, &split->plane, &lowest, &highest);
    return (highest >= 0 &&
            touches_reached(travellers, lantern, split->links.child[SIDE_FRONT], box)) ||
           (lowest <= 0 &&
            touches_reached(travellers, lantern, split->links.child[SIDE_BACK], box));
}

static void visit_movers(Travellers *travellers, int32_t lantern)
{
    const Level *level = travellers->level;
    for (uint32_t i = 0; travellers->openness && i < level->mover_count; i++) {
        Vector offset =
            mover_offset(level, &level->movers[i], view_openness(travellers->openness, i));
        Box box = box_move(level->movers[i].bounds, offset);
        if (level->movers[i].detail != NO_NODE &&
            is_within_reach(&travellers->lanterns[lantern].lamp, &box) &&
            touches_reached(travellers, lantern, 0, &box))
            visit_details(travellers, lantern, level->movers[i].detail, offset);
    }
}

void travellers_follow(Travellers *travellers, const View *view)
{
    bool changed = travellers->count != view->traveller_count;
    travellers->count = view->traveller_count;
    travellers->openness = view->openness;
    for (int32_t i = 0; i < travellers->count; i++) {
        Lantern lantern;
        lantern_set(&lantern, &view->travellers[i], travellers->level, view);
        changed |= __builtin_memcmp(&lantern, &travellers->lanterns[i], sizeof lantern) != 0;
        travellers->lanterns[i] = lantern;
    }
    if (!changed)
        return;
    travellers->changes++;
    if (stamp_advance(&travellers->stamp)) {
        const Level *level = travellers->level;
        __builtin_memset(travellers->cells, 0, level->cell_count * sizeof(Visitors));
        __builtin_memset(travellers->surfaces, 0, level->surface_count * sizeof(Visitors));
    }
    for (int32_t i = 0; i < travellers->count; i++) {
        flood(travellers, i);
        visit_movers(travellers, i);
    }
}

uint32_t travellers_version(const Travellers *travellers, uint32_t surface)
{
    return visitors_of(travellers, &travellers->surfaces[surface]) ? 2 * travellers->changes + 1
                                                                   : 0;
}

void travellers_add_light(const Travellers *travellers, uint32_t surface, Rect samples,
                          int32_t (*light)[3], int32_t pitch)
{
    const Surface *lit = &travellers->level->surfaces[surface];
    Vector offset = {0};
    if (lit->body && travellers->openness)
        offset = mover_offset(travellers->level, &travellers->level->movers[lit->body - 1],
                              view_openness(travellers->openness, lit->body - 1));
    for (uint32_t rest = visitors_of(travellers, &travellers->surfaces[surface]); rest;
         rest &= rest - 1)
        lantern_add_light(&travellers->lanterns[__builtin_ctz(rest)], lit, offset, samples, light,
                          pitch);
}

uint32_t travellers_reaching(const Travellers *travellers, const Box *box)
{
    uint32_t lanterns = 0;
    for (int32_t i = 0; i < travellers->count; i++)
        if (is_within_reach(&travellers->lanterns[i].lamp, box) &&
            touches_reached(travellers, i, 0, box))
            lanterns |= 1U << i;
    return lanterns;
}

void travellers_light_point(const Travellers *travellers, uint32_t lanterns, Vector point,
                            Vector normal, uint32_t body, int32_t light[3])
{
    for (; lanterns; lanterns &= lanterns - 1)
        lantern_light_point(&travellers->lanterns[__builtin_ctz(lanterns)], point, normal, body,
                            light);
}
