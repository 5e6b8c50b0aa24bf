#include "render/riders.h"

/* A facet this near a plane lies in it, so that a panel flush with a wall is seen. */
enum { FLUSH = FIXED16_ONE / 256 };

/* The most planes that anything in `box` can meet on its way down from a node. The node is a child
 * of a split, or of a detail if the way is `in_cell`. */
static int32_t most_planes(const Level *level, int32_t node, bool in_cell, const Box *box)
{
    if (node == NO_NODE)
        return 0;
    if (node < 0)
        return most_planes(level, level->cells[cell_child(node)].detail, true, box);
    const Plane *plane = in_cell ? &level->detail_nodes[node].plane : &level->bsp_nodes[node].plane;
    const Links *links = in_cell ? &level->detail_nodes[node].links : &level->bsp_nodes[node].links;
    Fixed16 lowest;
    Fixed16 highest;
    box_heights(box, plane, &lowest, &highest);
    const Fixed16 slack = 2 * FLUSH; /* more than riders_divide() allows, for rounding */
    return 1 +
           int_max(highest >= -slack ? most_planes(level, links->child[SIDE_FRONT], in_cell, box)
                                     : 0,
                   lowest <= slack ? most_planes(level, links->child[SIDE_BACK], in_cell, box) : 0);
}

/* A mover is on the stack once when it boards, and once more for each plane that it has met. */
void riders_init(Riders *riders, Arena *arena, const Level *level)
{
    uint64_t most = 0;
    for (uint32_t i = 0; i < level->mover_count; i++) {
        const Box range = mover_range(level, &level->movers[i]);
        if (level->movers[i].detail != NO_NODE)
            most += 1 + (uint32_t)most_planes(level, 0, false, &range);
    }
    riders->stack = ARENA_TAKE(arena, Rider, most);
}

Party riders_board(Riders *riders, const Drawing *drawing)
{
    const Level *level = drawing->level;
    Party party = {0, 0};
    for (uint32_t i = 0; i < level->mover_count; i++) {
        if (level->movers[i].detail == NO_NODE || !view_shows_mover(drawing->view, i + 1))
            continue;
        Box box = box_move(level->movers[i].bounds,
                           mover_offset(level, &level->movers[i],
                                        view_mover_position(drawing->view->mover_positions, i)));
        if (!rect_is_empty(clip_box(&drawing->camera, &box)))
            riders->stack[party.count++] = (Rider){.box = box, .mover = i};
    }
    return party;
}

static void shrink_to_front(Box *box, const Plane *plane)
{
    for (int i = 0; i < 3; i++) {
        if (plane->normal.axis[i] == FIXED30_ONE)
            box->low.axis[i] =
                int_clamp(plane->distance - FLUSH, box->low.axis[i], box->high.axis[i]);
        if (plane->normal.axis[i] == -FIXED30_ONE)
            box->high.axis[i] =
                int_clamp(FLUSH - plane->distance, box->low.axis[i], box->high.axis[i]);
    }
}

Party riders_divide(Riders *riders, Party party, const Plane *plane, int side, bool near)
{
    Plane cut = *plane;
    if (side == SIDE_BACK)
        cut = (Plane){vector_negate(cut.normal), -cut.distance};
    Party part = {party.first + party.count, 0};
    for (int32_t i = party.first; i < part.first; i++) {
        const Rider *rider = &riders->stack[i];
        Fixed16 lowest;
        Fixed16 highest;
        box_heights(&rider->box, &cut, &lowest, &highest);
        if (highest < (near ? -FLUSH : FLUSH + 1))
            continue;
        Rider *piece = &riders->stack[part.first + part.count++];
        *piece = *rider;
        if (lowest < (near ? -FLUSH : FLUSH + 1)) {
            *piece = (Rider){rider->box, rider->mover, rider, cut, near};
            shrink_to_front(&piece->box, &cut);
        }
    }
    return part;
}

/* One rider being drawn. */
typedef struct Ride {
    Drawing *drawing;
    const Rider *rider;
    Vector offset;
    Camera camera; /* in the mover's space, as is the box */
    Box box;
} Ride;

typedef enum Fate { FATE_WHOLE, FATE_CUT, FATE_GONE } Fate;

static Fate cut_loop(Loop *loop, const Rider *rider, Vector offset)
{
    int32_t heights[SHAPE_LIMIT];
    bool front = false;
    bool back = false;
    for (int32_t i = 0; i < loop->count; i++) {
        heights[i] = plane_height(&rider->cut, vector_add(loop->points[i], offset));
        front |= heights[i] > FLUSH;
        back |= heights[i] < -FLUSH;
    }
    if (!front || !back)
        return front || (!back && rider->owns_cut) ? FATE_WHOLE : FATE_GONE;
    clip_by_heights(loop, heights);
    return FATE_CUT;
}

/* Moves half of a loop's corners into `other`. The two share an edge. */
static void halve_loop(Loop *loop, Loop *other)
{
    const int32_t middle = loop->count / 2;
    other->count = loop->count - middle + 1;
    for (int32_t i = 0; i < other->count; i++)
        other->points[i] = loop->points[(middle + i) % loop->count];
    loop->count = middle + 1;
}

/* Draws `loop`, which is all or part of the facet, less what the cuts from `rider` up take off. */
static void draw_part(const Ride *ride, const Facet *facet, Loop *loop, const Rider *rider,
                      bool whole)
{
    for (; rider->whole; rider = rider->whole) {
        Fate fate = cut_loop(loop, rider, ride->offset);
        if (fate == FATE_GONE)
            return;
        whole &= fate == FATE_WHOLE;
        if (loop->count >= SHAPE_LIMIT - VIEW_SIDES) { /* each cut and side may add a corner */
            Loop other;
            halve_loop(loop, &other);
            draw_part(ride, facet, &other, rider->whole, false);
        }
    }
    Shape shape;
    if (whole)
        drawing_add_facet(ride->drawing, facet, &ride->camera);
    else if (clip_loop(&ride->camera, loop, &shape))
        drawing_add_shape(ride->drawing, &shape, facet->surface, &ride->camera);
}

static void draw_facet(const Ride *ride, const Facet *facet)
{
    const Level *level = ride->drawing->level;
    Loop loop;
    loop.count = (int32_t)facet->outline.corner_count;
    for (int32_t i = 0; i < loop.count; i++)
        loop.points[i] = level->vertices[level->corners[facet->outline.first_corner + (uint32_t)i]];
    draw_part(ride, facet, &loop, ride->rider, true);
}

static void draw_tree(const Ride *ride, int32_t index)
{
    const Level *level = ride->drawing->level;
    while (index != NO_NODE && box_overlaps(&level->detail_nodes[index].bounds, &ride->box)) {
        const DetailNode *detail = &level->detail_nodes[index];
        int near = plane_height(&detail->plane, ride->camera.eye) < 0;
        draw_tree(ride, detail->links.child[near]);
        const Facet *facets = &level->facets[detail_first_facet(detail, near)];
        for (uint32_t i = 0; i < detail->facet_count[near]; i++)
            draw_facet(ride, &facets[i]);
        index = detail->links.child[!near];
    }
}

/* Where boxes overlap, the one that is nearer goes first. */
static bool is_before(const Box *a, const Box *b, Vector eye)
{
    int64_t farther = 0;
    for (int i = 0; i < 3; i++) {
        int32_t at = eye.axis[i];
        if (a->high.axis[i] <= b->low.axis[i] + FLUSH)
            return at < b->low.axis[i];
        if (b->high.axis[i] <= a->low.axis[i] + FLUSH)
            return at > b->high.axis[i];
        farther += wide_abs(at - int_clamp(at, a->low.axis[i], a->high.axis[i])) -
                   wide_abs(at - int_clamp(at, b->low.axis[i], b->high.axis[i]));
    }
    return farther < 0;
}

static void draw_rider(Drawing *drawing, const Rider *rider)
{
    const Vector slack = {{FLUSH, FLUSH, FLUSH}};
    Vector offset = mover_offset(drawing->level, &drawing->level->movers[rider->mover],
                                 view_mover_position(drawing->view->mover_positions, rider->mover));
    Ride ride = {drawing,
                 rider,
                 offset,
                 camera_for_object(&drawing->camera, offset),
                 {vector_subtract(rider->box.low, vector_add(offset, slack)),
                  vector_subtract(rider->box.high, vector_subtract(offset, slack))}};
    draw_tree(&ride, drawing->level->movers[rider->mover].detail);
}

void riders_draw(Drawing *drawing, Riders *riders, Party party, Rect bound)
{
    Rider *members = &riders->stack[party.first];
    for (int32_t i = 0; i < party.count; i++) {
        for (int32_t j = i + 1; j < party.count; j++) {
            if (is_before(&members[j].box, &members[i].box, drawing->camera.eye)) {
                Rider later = members[i];
                members[i] = members[j];
                members[j] = later;
            }
        }
        Rect rect = rect_intersection(bound, clip_box(&drawing->camera, &members[i].box));
        if (!rect_is_empty(rect) && drawing->kernel->any_open(&drawing->cover, rect))
            draw_rider(drawing, &members[i]);
    }
}
