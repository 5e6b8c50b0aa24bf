#include "data/import/doom/walls.h"

#define BARRIER_THICKNESS 0.125

/* The heights between which both sectors of a line can have air. */
static DistanceRange opening_of(const DoomMap *map, const DoomLine *line)
{
    const DoomDeck *front = map->sectors[line->sides[SIDE_FRONT].sector].decks;
    const DoomDeck *back = map->sectors[line->sides[SIDE_BACK].sector].decks;
    return (DistanceRange){int_max(front[TIER_FLOOR].low, back[TIER_FLOOR].low),
                           int_min(front[TIER_CEILING].high, back[TIER_CEILING].high)};
}

static Linear plane_of_side(const DoomLine *line, int side)
{
    return side == SIDE_FRONT ? line->plane : linear_negate(line->plane);
}

/* The texture is shown once, and does not repeat up or down. */
static void add_fence(Site *site, const DoomLine *line, int side, DistanceRange opening)
{
    const DoomSide *given = &line->sides[side];
    Paint paint = paints_get(&site->paints, PAINT_FENCE, given->textures[PART_MIDDLE]);
    int peg = wall_peg(&site->map, line, side, PART_MIDDLE, paint.height) + given->offset[1];
    double bottom = fmax(opening.low, peg - paint.height), top = fmin(opening.high, peg);
    if (bottom >= top)
        return;
    Linear plane = plane_of_side(line, side);
    SceneSide wall = wall_bare(&plane, (Point[]){line->ends[side], line->ends[!side]}, bottom, top);
    wall_paint(site, &wall, line, side, PART_MIDDLE, paint, 0);
    SceneBrush brush = {.bounds = bounds_empty(), .role = ROLE_DECOR, .mover = NO_MOVER};
    wall_attach(&brush, wall);
    arrput(site->scene->brushes, brush);
}

/* Its bounds close it above, below and at the ends. */
static void add_barrier(Site *site, const DoomLine *line, DistanceRange opening)
{
    SceneBrush brush = {.bounds = bounds_empty(), .role = ROLE_CLIP, .mover = NO_MOVER};
    Point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = point_along(line->ends[i == 1 || i == 2], line->plane.gradient,
                                 (i < 2 ? BARRIER_THICKNESS : -BARRIER_THICKNESS) / 2);
    for (int i = 0; i < 4; i++) {
        Point ends[] = {corners[i], corners[(i + 1) % 4]};
        Point normal = plane_of_side(line, i / 2).gradient;
        normal = i % 2 ? doom_way_along(&(Linear){normal, 0}) : normal;
        Linear plane = {normal, -point_dot(normal, ends[0])};
        wall_attach(&brush, wall_bare(&plane, ends, opening.low, opening.high));
    }
    arrput(site->scene->brushes, brush);
}

void doom_add_fences(Site *site)
{
    FOR_EACH (line, site->map.lines) {
        if (line->sides[SIDE_BACK].sector == NO_SECTOR)
            continue;
        DistanceRange opening = opening_of(&site->map, line);
        if (opening.low >= opening.high)
            continue;
        for (int side = 0; side < 2; side++)
            if (!wall_lacks(&line->sides[side], PART_MIDDLE))
                add_fence(site, line, side, opening);
        if (line->flags & LINE_BLOCKS)
            add_barrier(site, line, opening);
    }
}
