#include "render/riders.h"

/* A facet this near a plane lies in it, so that a panel flush with a wall is seen. */
enum { FLUSH = FIXED16_ONE / 256 };

void riders_init(Riders *riders, Arena *arena, const Level *level)
{
    int32_t moving = 0;
    for (uint32_t i = 0; i < level->mover_count; i++)
        moving += level->movers[i].detail != NO_NODE;
    riders->capacity = moving * 32 + (moving ? 2 * TREE_DEPTH_LIMIT : 0);
    riders->stack = ARENA_TAKE(arena, Rider, riders->capacity);
}

Party riders_board(Riders *riders, const Drawing *drawing)
{
    const Level *level = drawing->level;
    Party party = {0, 0};
    for (uint32_t i = 0; i < level->mover_count; i++) {
        if (level->movers[i].detail == NO_NODE || !view_shows_body(drawing->view, i + 1))
            continue;
        Box box = box_move(
            level->movers[i].bounds,
            mover_offset(level, &level->movers[i], view_openness(drawing->view->openness, i)));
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
    for (int32_t i = party.first; i < part.first && part.first + part.count < riders->capacity;
         i++) {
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

static void draw_facet(const Ride *ride, const Facet *facet)
{
    const Level *level = ride->drawing->level;
    Loop loop;
    loop.count = (int32_t)facet->outline.corner_count;
    for (int32_t i = 0; i < loop.count; i++)
        loop.points[i] = level->vertices[level->corners[facet->outline.first_corner + (uint32_t)i]];
    bool whole = true;
    for (const Rider *rider = ride->rider; rider->whole; rider = rider->whole) {
        Fate fate = cut_loop(&loop, rider, ride->offset);
        if (fate == FATE_GONE)
            return;
        whole &= fate == FATE_WHOLE;
    }
    Shape shape;
    if (whole)
        drawing_add_facet(ride->drawing, facet, &ride->camera);
    else if (clip_loop(&ride->camera, &loop, &shape))
        drawing_add_shape(ride->drawing, &shape, facet->surface, &ride->camera);
}

static void draw_tree(const Ride *ride, int32_t index)
{
    const Level *level = ride->drawing->level;
    while (index != NO_NODE && box_overlaps(&level->details[index].bounds, &ride->box)) {
        const Detail *detail = &level->details[index];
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
                                 view_openness(drawing->view->openness, rider->mover));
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
