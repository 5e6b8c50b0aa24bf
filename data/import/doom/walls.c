#include "data/import/doom/walls.h"

/* As in Doom, walls along Y are brighter and walls along X darker, so that corners show. */
#define CONTRAST 0.15F

SceneSide wall_bare(const Linear *plane, const Point ends[2], double bottom, double top)
{
    Point corners[] = {ends[0], ends[1], ends[1], ends[0]};
    corners[0].z = corners[1].z = bottom;
    corners[2].z = corners[3].z = top;
    return (SceneSide){
        .plane = *plane, .polygon = polygon_copy(corners, 4), .kind = SIDE_KIND_HIDDEN};
}

bool wall_lacks(const DoomSide *side, int part)
{
    return side->textures[part].text[0] == '-' || !side->textures[part].text[0];
}

int wall_peg(const DoomMap *map, const DoomLine *line, int side, int part, int texture_height)
{
    int beyond = line->sides[!side].sector;
    const DoomDeck *near = map->sectors[line->sides[side].sector].decks;
    const DoomDeck *far = beyond == NO_SECTOR ? near : map->sectors[beyond].decks;
    if (part == PART_UPPER)
        return line->flags & LINE_UPPER_UNPEGGED ? near[TIER_CEILING].height
                                                 : far[TIER_CEILING].height + texture_height;
    bool is_unpegged = line->flags & LINE_LOWER_UNPEGGED;
    if (part == PART_MIDDLE)
        return is_unpegged
                   ? int_max(near[TIER_FLOOR].height, far[TIER_FLOOR].height) + texture_height
                   : int_min(near[TIER_CEILING].height, far[TIER_CEILING].height);
    bool shares_sky = doom_deck_is_sky(&near[TIER_CEILING]) && doom_deck_is_sky(&far[TIER_CEILING]);
    return is_unpegged ? (shares_sky ? far : near)[TIER_CEILING].height : far[TIER_FLOOR].height;
}

void wall_paint(const Site *site, SceneSide *wall, const DoomLine *line, int side, int part,
                Paint paint, int lift)
{
    const DoomSide *given = &line->sides[side];
    Point along = doom_way_along(&wall->plane);
    int peg = wall_peg(&site->map, line, side, part, paint.height);
    wall->mapping[0] = (Linear){along, given->offset[0] - point_dot(along, line->ends[side])};
    wall->mapping[1] = (Linear){{.z = -1}, peg + given->offset[1] + lift};
    wall->texture = paint.texture;
    wall->kind = SIDE_KIND_LIT;
    wall->sector_light = site->sector_lights[given->sector];
    wall->sector_light.share *= 1 + CONTRAST * (float)(along.y * along.y - along.x * along.x);
}

void wall_attach(SceneBrush *brush, SceneSide side)
{
    polygon_include(&side.polygon, &brush->bounds);
    arrput(brush->sides, side);
}
