/* What stands on two-sided linedefs: masked middle textures, and clip brushes where they block the
 * player. */
#include "data/import/doom/walls.h"

#define BARRIER_THICKNESS 0.125

/* The heights between which a two-sided linedef can ever be open. */
static DistanceRange opening_of(const DoomMap *map, const DoomLinedef *line)
{
    const DoomPlane *front = map->sectors[line->sides[SIDE_FRONT].sector].planes;
    const DoomPlane *back = map->sectors[line->sides[SIDE_BACK].sector].planes;
    return (DistanceRange){int_max(front[DOOM_FLOOR].low, back[DOOM_FLOOR].low),
                           int_min(front[DOOM_CEILING].high, back[DOOM_CEILING].high)};
}

static Linear plane_of_side(const DoomLinedef *line, int side)
{
    return side == SIDE_FRONT ? line->plane : linear_negate(line->plane);
}

/* A masked middle texture is drawn once, and does not repeat vertically. */
static void add_masked_texture(DoomImporter *importer, const DoomLinedef *line, int side,
                               DistanceRange opening)
{
    const DoomSidedef *sidedef = &line->sides[side];
    DoomTexture texture =
        doom_textures_get(&importer->textures, DOOM_TEXTURE_MASKED, sidedef->textures[WALL_MIDDLE]);
    int peg =
        wall_peg(&importer->map, line, side, WALL_MIDDLE, texture.height) + sidedef->offset[1];
    double bottom = fmax(opening.low, peg - texture.height), top = fmin(opening.high, peg);
    if (bottom >= top)
        return;
    Linear plane = plane_of_side(line, side);
    SceneSide wall =
        wall_hidden(&plane, (Point[]){line->ends[side], line->ends[!side]}, bottom, top);
    wall_apply_texture(importer, &wall, line, side, WALL_MIDDLE, texture, 0);
    SceneBrush brush = {.bounds = bounds_empty(), .role = ROLE_DECOR, .mover = NO_MOVER};
    wall_attach(&brush, wall);
    arrput(importer->scene->brushes, brush);
}

/* Adds a thin clip brush. It has only its four vertical sides, since its bounds close it above and
 * below. */
static void add_barrier(DoomImporter *importer, const DoomLinedef *line, DistanceRange opening)
{
    SceneBrush brush = {.bounds = bounds_empty(), .role = ROLE_CLIP, .mover = NO_MOVER};
    Point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = point_along(line->ends[i == 1 || i == 2], line->plane.gradient,
                                 (i < 2 ? BARRIER_THICKNESS : -BARRIER_THICKNESS) / 2);
    for (int i = 0; i < 4; i++) {
        Point ends[] = {corners[i], corners[(i + 1) % 4]};
        Point normal = plane_of_side(line, i / 2).gradient;
        normal = i % 2 ? doom_line_direction(&(Linear){normal, 0}) : normal;
        Linear plane = {normal, -point_dot(normal, ends[0])};
        wall_attach(&brush, wall_hidden(&plane, ends, opening.low, opening.high));
    }
    arrput(importer->scene->brushes, brush);
}

void doom_add_two_sided_lines(DoomImporter *importer)
{
    FOR_EACH (line, importer->map.lines) {
        if (line->sides[SIDE_BACK].sector == NO_SECTOR)
            continue;
        DistanceRange opening = opening_of(&importer->map, line);
        if (opening.low >= opening.high)
            continue;
        for (int side = 0; side < 2; side++)
            if (!wall_lacks_texture(&line->sides[side], WALL_MIDDLE))
                add_masked_texture(importer, line, side, opening);
        if (line->flags & LINE_BLOCKS)
            add_barrier(importer, line, opening);
    }
}
