#include "data/import/doom/subsectors.h"

enum { CANDIDATES = 24, RIM = 64, RIM_SIDES = 4, DEPTH_LIMIT = 400 };

/* A straight piece of the plan. */
typedef struct Stretch {
    Point ends[2];
    const DoomLine *line; /* or NULL */
} Stretch;

/* A node of the tree. Like a BspNode, it has children that are cuts, NO_NODE or plots. */
struct PlanCut {
    Linear plane;
    int child[2];
    Stretch across;     /* all of it, as far as its region goes */
    Stretch *stretches; /* the pieces of lines that lie in it */
};

static PlaneSide classify(const Stretch *stretch, const Linear *plane)
{
    Point ends[] = {stretch->ends[0], stretch->ends[1]};
    return polygon_classify(&(Polygon){ends, 2}, plane);
}

/* For a stretch that is across the plane. */
static void divide(const Stretch *stretch, const Linear *plane, Stretch parts[2])
{
    double first = linear_at(plane, stretch->ends[0]), last = linear_at(plane, stretch->ends[1]);
    Point middle = point_along(stretch->ends[0], point_subtract(stretch->ends[1], stretch->ends[0]),
                               first / (first - last));
    parts[SIDE_FRONT] = parts[SIDE_BACK] = *stretch;
    parts[SIDE_FRONT].ends[first > 0] = parts[SIDE_BACK].ends[first < 0] = middle;
}

static Linear choose_plane(const Stretch *stretches)
{
    const Linear *best = &stretches->line->plane;
    int least = INT32_MAX;
    for (int i = 0; i < COUNT(stretches); i += COUNT(stretches) / CANDIDATES + 1) {
        const Linear *plane = &stretches[i].line->plane;
        int placed[4] = {0};
        FOR_EACH (stretch, stretches)
            placed[classify(stretch, plane)]++;
        bool is_oblique = plane->gradient.x != 0 && plane->gradient.y != 0;
        int cost = 16 * placed[PLANE_SPANNING] - 4 * placed[PLANE_ON] + 16 * is_oblique +
                   abs(placed[PLANE_FRONT] - placed[PLANE_BACK]);
        best = cost < least ? plane : best;
        least = int_min(cost, least);
    }
    return *best;
}

static double distance_along(const Linear *plane, Point point)
{
    return point_dot(doom_way_along(plane), point);
}

/* The edge of `outline` that lies in `plane`, running along it. */
static Stretch edge_in(const Polygon *outline, const Linear *plane)
{
    Stretch edge = {0};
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

/* Consumes `stretches`. Those that are not in the cut go to `sides`. */
static void sort_stretches(PlanCut *cut, Stretch *stretches, Stretch *sides[2])
{
    FOR_EACH (stretch, stretches) {
        PlaneSide where = classify(stretch, &cut->plane);
        Stretch parts[2];
        if (where == PLANE_ON) {
            arrput(cut->stretches, *stretch);
        } else if (where == PLANE_SPANNING) {
            divide(stretch, &cut->plane, parts);
            arrput(sides[SIDE_FRONT], parts[SIDE_FRONT]);
            arrput(sides[SIDE_BACK], parts[SIDE_BACK]);
        } else {
            arrput(sides[where == PLANE_BACK], *stretch);
        }
    }
    arrfree(stretches);
}

typedef struct Drafting {
    Plan *plan;
    Bounds rim;
    bool gave_up;
} Drafting;

/* Consumes `region` and `stretches`, and returns a child. The first cuts are the rim's. */
static int cut_up(Drafting *drafting, Polygon region, Stretch *stretches, int depth)
{
    Plan *plan = drafting->plan;
    drafting->gave_up |= depth > DEPTH_LIMIT || COUNT(plan->cuts) > PLOT_LIMIT;
    if (drafting->gave_up || !region.count || (!stretches && depth >= RIM_SIDES)) {
        arrfree(stretches);
        arrput(plan->plots, ((Plot){.outline = region, .sector = NO_SECTOR}));
        return cell_child(COUNT(plan->plots) - 1);
    }
    PlanCut cut = {depth < RIM_SIDES ? bounds_side(&drafting->rim, depth) : choose_plane(stretches),
                   .child = {NO_NODE, NO_NODE}};
    Stretch *sides[2] = {NULL, NULL};
    Polygon regions[2];
    sort_stretches(&cut, stretches, sides);
    polygon_split(region, &cut.plane, &regions[SIDE_FRONT], &regions[SIDE_BACK]);
    cut.across = edge_in(&regions[SIDE_BACK], &cut.plane);
    int index = COUNT(plan->cuts);
    arrput(plan->cuts, cut);
    if (depth < RIM_SIDES)
        polygon_free(&regions[SIDE_FRONT]);
    for (int side = depth < RIM_SIDES; side < 2; side++) {
        int child = cut_up(drafting, regions[side], sides[side], depth + 1);
        plan->cuts[index].child[side] = child;
    }
    return index;
}

static void add_border(Plan *plan, const PlanCut *cut, const int plots[2], const Stretch *stretch)
{
    bool is_reversed =
        stretch->line && point_dot(stretch->line->plane.gradient, cut->plane.gradient) < 0;
    Border border = {cut->plane,
                     {stretch->ends[0], stretch->ends[1]},
                     plots[SIDE_FRONT],
                     is_reversed,
                     stretch->line};
    arrput(plan->plots[plots[SIDE_BACK]].borders, border);
    border = (Border){linear_negate(cut->plane),
                      {stretch->ends[1], stretch->ends[0]},
                      plots[SIDE_BACK],
                      !is_reversed,
                      stretch->line};
    if (plots[SIDE_FRONT] != NO_PLOT)
        arrput(plan->plots[plots[SIDE_FRONT]].borders, border);
}

/* Divides what two plots share of a cut wherever a line on it begins or ends. */
static void add_borders(Plan *plan, const PlanCut *cut, const int plots[2], Stretch shared)
{
    const double slack = 10 * POLYGON_EPSILON;
    double at = distance_along(&cut->plane, shared.ends[0]);
    double end = distance_along(&cut->plane, shared.ends[1]);
    while (at < end) {
        Stretch piece = shared;
        double next = end;
        FOR_EACH (stretch, cut->stretches) {
            int ends_passed = 0;
            for (int i = 0; i < 2; i++) {
                double distance = distance_along(&cut->plane, stretch->ends[i]);
                ends_passed += distance <= at + slack;
                if (distance > at + slack && distance < fmin(next, end - slack)) {
                    next = distance;
                    piece.ends[1] = stretch->ends[i];
                }
            }
            piece.line = ends_passed == 1 ? stretch->line : piece.line;
        }
        add_border(plan, cut, plots, &piece);
        shared.ends[0] = piece.ends[1];
        at = next;
    }
}

/* Takes part of a cut down the trees on its two sides, until it has one plot on each. */
static void find_borders(Plan *plan, const PlanCut *cut, Stretch stretch, int front, int back)
{
    if (back == NO_NODE) /* one side of the rim goes on past the next */
        return;
    if (front < 0 && back < 0) {
        int plots[] = {cell_child(front), cell_child(back)};
        add_borders(plan, cut, plots, stretch);
        return;
    }
    const PlanCut *below = &plan->cuts[front >= 0 ? front : back];
    PlaneSide where = classify(&stretch, &below->plane);
    Stretch parts[2] = {stretch, stretch};
    if (where == PLANE_SPANNING)
        divide(&stretch, &below->plane, parts);
    for (int side = 0; side < 2; side++)
        if (where & (side == SIDE_FRONT ? PLANE_FRONT : PLANE_BACK))
            find_borders(plan, cut, parts[side], front >= 0 ? below->child[side] : front,
                         front >= 0 ? back : below->child[side]);
}

/* The lines round a plot vote by length, so a sector need not be closed. At the rim all is rock. */
static int elect_sector(const Plot *plot)
{
    int elected = NO_SECTOR;
    double most = 0;
    FOR_EACH (border, plot->borders) {
        if (border->beyond == NO_PLOT)
            return NO_SECTOR;
        if (!border->line)
            continue;
        int sector = border->line->sides[!border->side].sector;
        double votes = 0;
        FOR_EACH (other, plot->borders)
            if (other->line && other->line->sides[!other->side].sector == sector)
                votes += point_length(point_subtract(other->ends[1], other->ends[0]));
        elected = votes > most ? sector : elected;
        most = fmax(votes, most);
    }
    return elected;
}

bool plan_draw(Plan *plan, const DoomMap *map)
{
    Drafting drafting = {plan, bounds_empty(), false};
    Stretch *stretches = NULL;
    FOR_EACH (line, map->lines) {
        bounds_include(&drafting.rim, line->ends[0]);
        bounds_include(&drafting.rim, line->ends[1]);
        if (line->sides[SIDE_FRONT].sector != line->sides[SIDE_BACK].sector)
            arrput(stretches, ((Stretch){{line->ends[0], line->ends[1]}, line}));
    }
    drafting.rim = bounds_grow(drafting.rim, RIM);
    cut_up(&drafting, polygon_of_plane(&(Linear){.gradient.z = 1}), stretches, 0);
    if (drafting.gave_up)
        return false;
    FOR_EACH (cut, plan->cuts)
        find_borders(plan, cut, cut->across, cut->child[SIDE_FRONT], cut->child[SIDE_BACK]);
    FOR_EACH (plot, plan->plots)
        plot->sector = elect_sector(plot);
    return true;
}

void plan_free(Plan *plan)
{
    FOR_EACH (plot, plan->plots) {
        polygon_free(&plot->outline);
        arrfree(plot->borders);
    }
    FOR_EACH (cut, plan->cuts)
        arrfree(cut->stretches);
    arrfree(plan->plots);
    arrfree(plan->cuts);
}

int plan_sector_at(const Plan *plan, Point point)
{
    int child = 0;
    while (child >= 0)
        child = plan->cuts[child].child[linear_at(&plan->cuts[child].plane, point) < 0];
    return child == NO_NODE ? NO_SECTOR : plan->plots[cell_child(child)].sector;
}
