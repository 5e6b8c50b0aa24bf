#include "render/visibility/mover_fragments.h"

/* A facet this near a plane lies in it, so that a panel flush with a wall is seen. */
enum { ON_PLANE_EPSILON = FIXED16_ONE / 256 };

/* The most planes that anything in `box` can meet on its way down from `node`. That is a child of a
 * BSP node, or of a detail node if `in_cell`. */
static int32_t max_planes_met(const Level *level, int32_t node, bool in_cell, const Box *box)
{
    if (node == NO_NODE)
        return 0;
    if (node < 0)
        return max_planes_met(level, level->cells[cell_child(node)].detail, true, box);
    const Plane *plane = in_cell ? &level->detail_nodes[node].plane : &level->bsp_nodes[node].plane;
    const TreeLinks *links =
        in_cell ? &level->detail_nodes[node].links : &level->bsp_nodes[node].links;
    Fixed16 lowest;
    Fixed16 highest;
    box_heights(box, plane, &lowest, &highest);
    const Fixed16 slack =
        2 * ON_PLANE_EPSILON; /* more than fragments_split() allows, for rounding */
    return 1 +
           int_max(highest >= -slack ? max_planes_met(level, links->child[SIDE_FRONT], in_cell, box)
                                     : 0,
                   lowest <= slack ? max_planes_met(level, links->child[SIDE_BACK], in_cell, box)
                                   : 0);
}

/* A mover is on the stack once at the root, and once more for each plane that it has met. */
void fragments_init(FragmentStack *fragments, Arena *arena, const Level *level)
{
    uint64_t most = 0;
    for (uint32_t i = 0; i < level->mover_count; i++) {
        const Box range = mover_range(level, &level->movers[i]);
        if (level->movers[i].detail != NO_NODE)
            most += 1 + (uint32_t)max_planes_met(level, 0, false, &range);
    }
    fragments->stack = ARENA_TAKE(arena, MoverFragment, most);
}

FragmentList fragments_of_visible_movers(FragmentStack *fragments, const Drawing *drawing)
{
    const Level *level = drawing->level;
    FragmentList list = {0, 0};
    for (uint32_t i = 0; i < level->mover_count; i++) {
        if (level->movers[i].detail == NO_NODE || !view_shows_mover(drawing->view, i + 1))
            continue;
        Box box = box_move(level->movers[i].bounds,
                           mover_offset(level, &level->movers[i],
                                        view_mover_position(drawing->view->mover_positions, i)));
        if (!rect_is_empty(clip_box(&drawing->camera, &box)))
            fragments->stack[list.count++] = (MoverFragment){.box = box, .mover = i};
    }
    return list;
}

/* Cuts a box down to the front of a plane, if the plane is square to an axis. */
static void shrink_to_front(Box *box, const Plane *plane)
{
    for (int i = 0; i < 3; i++) {
        if (plane->normal.axis[i] == FIXED30_ONE)
            box->low.axis[i] =
                int_clamp(plane->distance - ON_PLANE_EPSILON, box->low.axis[i], box->high.axis[i]);
        if (plane->normal.axis[i] == -FIXED30_ONE)
            box->high.axis[i] =
                int_clamp(ON_PLANE_EPSILON - plane->distance, box->low.axis[i], box->high.axis[i]);
    }
}

FragmentList fragments_split(FragmentStack *fragments, FragmentList list, const Plane *plane,
                             int side, bool near)
{
    Plane cut = *plane;
    if (side == SIDE_BACK)
        cut = (Plane){vector_negate(cut.normal), -cut.distance};
    FragmentList part = {list.first + list.count, 0};
    for (int32_t i = list.first; i < part.first; i++) {
        const MoverFragment *fragment = &fragments->stack[i];
        Fixed16 lowest;
        Fixed16 highest;
        box_heights(&fragment->box, &cut, &lowest, &highest);
        if (highest < (near ? -ON_PLANE_EPSILON : ON_PLANE_EPSILON + 1))
            continue;
        MoverFragment *kept = &fragments->stack[part.first + part.count++];
        *kept = *fragment;
        if (lowest < (near ? -ON_PLANE_EPSILON : ON_PLANE_EPSILON + 1)) {
            *kept = (MoverFragment){fragment->box, fragment->mover, fragment, cut, near};
            shrink_to_front(&kept->box, &cut);
        }
    }
    return part;
}

/* A fragment that is being drawn. */
typedef struct FragmentDraw {
    Drawing *drawing;
    const MoverFragment *fragment;
    Vector offset; /* how far its mover has moved */
    Camera camera; /* in the mover's space, as is the box */
    Box box;
} FragmentDraw;

typedef enum CutResult { CUT_KEEPS_ALL, CUT_KEEPS_PART, CUT_KEEPS_NONE } CutResult;

static CutResult cut_winding(Winding *winding, const MoverFragment *fragment, Vector offset)
{
    int32_t heights[WINDING_POINT_LIMIT];
    bool front = false;
    bool back = false;
    for (int32_t i = 0; i < winding->count; i++) {
        heights[i] = plane_height(&fragment->cut, vector_add(winding->points[i], offset));
        front |= heights[i] > ON_PLANE_EPSILON;
        back |= heights[i] < -ON_PLANE_EPSILON;
    }
    if (!front || !back)
        return front || (!back && fragment->owns_cut) ? CUT_KEEPS_ALL : CUT_KEEPS_NONE;
    clip_by_heights(winding, heights);
    return CUT_KEEPS_PART;
}

/* Moves half of a winding's corners into `other`. The two share an edge. */
static void halve_winding(Winding *winding, Winding *other)
{
    const int32_t middle = winding->count / 2;
    other->count = winding->count - middle + 1;
    for (int32_t i = 0; i < other->count; i++)
        other->points[i] = winding->points[(middle + i) % winding->count];
    winding->count = middle + 1;
}

/* Draws `winding`, less what is cut off by the planes of `fragment` and its ancestors. `whole` says
 * that the winding is still all of the facet. */
static void draw_part(const FragmentDraw *draw, const Facet *facet, Winding *winding,
                      const MoverFragment *fragment, bool whole)
{
    for (; fragment->whole; fragment = fragment->whole) {
        CutResult result = cut_winding(winding, fragment, draw->offset);
        if (result == CUT_KEEPS_NONE)
            return;
        whole &= result == CUT_KEEPS_ALL;
        if (winding->count >=
            WINDING_POINT_LIMIT - FRUSTUM_SIDES) { /* each cut and side may add a corner */
            Winding other;
            halve_winding(winding, &other);
            draw_part(draw, facet, &other, fragment->whole, false);
        }
    }
    ScreenPolygon polygon;
    if (whole)
        drawing_add_facet(draw->drawing, facet, &draw->camera);
    else if (clip_winding(&draw->camera, winding, &polygon))
        drawing_add_polygon(draw->drawing, &polygon, facet->surface, &draw->camera);
}

static void draw_facet(const FragmentDraw *draw, const Facet *facet)
{
    const Level *level = draw->drawing->level;
    Winding winding;
    winding.count = (int32_t)facet->outline.corner_count;
    for (int32_t i = 0; i < winding.count; i++)
        winding.points[i] =
            level->vertices[level->corners[facet->outline.first_corner + (uint32_t)i]];
    draw_part(draw, facet, &winding, draw->fragment, true);
}

static void draw_tree(const FragmentDraw *draw, int32_t index)
{
    const Level *level = draw->drawing->level;
    while (index != NO_NODE && box_overlaps(&level->detail_nodes[index].bounds, &draw->box)) {
        const DetailNode *detail = &level->detail_nodes[index];
        int near = plane_height(&detail->plane, draw->camera.eye) < 0;
        draw_tree(draw, detail->links.child[near]);
        const Facet *facets = &level->facets[detail_first_facet(detail, near)];
        for (uint32_t i = 0; i < detail->facet_count[near]; i++)
            draw_facet(draw, &facets[i]);
        index = detail->links.child[!near];
    }
}

/* Whether box `a` is drawn before `b`: by a plane that separates them, or else if it is nearer. */
static bool is_before(const Box *a, const Box *b, Vector eye)
{
    int64_t farther = 0;
    for (int i = 0; i < 3; i++) {
        int32_t at = eye.axis[i];
        if (a->high.axis[i] <= b->low.axis[i] + ON_PLANE_EPSILON)
            return at < b->low.axis[i];
        if (b->high.axis[i] <= a->low.axis[i] + ON_PLANE_EPSILON)
            return at > b->high.axis[i];
        farther += wide_abs(at - int_clamp(at, a->low.axis[i], a->high.axis[i])) -
                   wide_abs(at - int_clamp(at, b->low.axis[i], b->high.axis[i]));
    }
    return farther < 0;
}

static void draw_fragment(Drawing *drawing, const MoverFragment *fragment)
{
    const Vector slack = {{ON_PLANE_EPSILON, ON_PLANE_EPSILON, ON_PLANE_EPSILON}};
    Vector offset =
        mover_offset(drawing->level, &drawing->level->movers[fragment->mover],
                     view_mover_position(drawing->view->mover_positions, fragment->mover));
    FragmentDraw draw = {drawing,
                         fragment,
                         offset,
                         camera_for_object(&drawing->camera, offset),
                         {vector_subtract(fragment->box.low, vector_add(offset, slack)),
                          vector_subtract(fragment->box.high, vector_subtract(offset, slack))}};
    draw_tree(&draw, drawing->level->movers[fragment->mover].detail);
}

void fragments_draw(Drawing *drawing, FragmentStack *fragments, FragmentList list, Rect bound)
{
    MoverFragment *members = &fragments->stack[list.first];
    for (int32_t i = 0; i < list.count; i++) {
        for (int32_t j = i + 1; j < list.count; j++) {
            if (is_before(&members[j].box, &members[i].box, drawing->camera.eye)) {
                MoverFragment later = members[i];
                members[i] = members[j];
                members[j] = later;
            }
        }
        Rect rect = rect_intersection(bound, clip_box(&drawing->camera, &members[i].box));
        if (!rect_is_empty(rect) && cover_any_open(&drawing->cover, rect))
            draw_fragment(drawing, &members[i]);
    }
}
