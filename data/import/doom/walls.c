#include "data/import/doom/walls.h"

/* Doom's "fake contrast": walls along Y are brighter and walls along X darker, so that corners
 * show. */
#define CONTRAST 0.15F

SceneSide wall_hidden(const Linear *plane, const Point ends[2], double bottom, double top)
{
    Point corners[] = {ends[0], ends[1], ends[1], ends[0]};
    corners[0].z = corners[1].z = bottom;
    corners[2].z = corners[3].z = top;
    return (SceneSide){
        .plane = *plane, .polygon = polygon_copy(corners, 4), .kind = SIDE_KIND_HIDDEN};
}

bool wall_lacks_texture(const DoomSidedef *side, int part)
{
    return side->textures[part].text[0] == '-' || !side->textures[part].text[0];
}

int wall_peg(const DoomMap *map, const DoomLinedef *line, int side, int part, int texture_height)
{
    int neighbour = line->sides[!side].sector;
    const DoomPlane *near = map->sectors[line->sides[side].sector].planes;
    const DoomPlane *far = neighbour == NO_SECTOR ? near : map->sectors[neighbour].planes;
    if (part == WALL_UPPER)
        return line->flags & LINE_UPPER_UNPEGGED ? near[DOOM_CEILING].height
                                                 : far[DOOM_CEILING].height + texture_height;
    bool is_unpegged = line->flags & LINE_LOWER_UNPEGGED;
    if (part == WALL_MIDDLE)
        return is_unpegged
                   ? int_max(near[DOOM_FLOOR].height, far[DOOM_FLOOR].height) + texture_height
                   : int_min(near[DOOM_CEILING].height, far[DOOM_CEILING].height);
    bool shares_sky =
        doom_plane_is_sky(&near[DOOM_CEILING]) && doom_plane_is_sky(&far[DOOM_CEILING]);
    return is_unpegged ? (shares_sky ? far : near)[DOOM_CEILING].height : far[DOOM_FLOOR].height;
}

void wall_apply_texture(const DoomImporter *importer, SceneSide *wall, const DoomLinedef *line,
                        int side, int part, DoomTexture texture, int lift)
{
    const DoomSidedef *sidedef = &line->sides[side];
    Point along = doom_line_direction(&wall->plane);
    int peg = wall_peg(&importer->map, line, side, part, texture.height);
    wall->mapping[0] = (Linear){along, sidedef->offset[0] - point_dot(along, line->ends[side])};
    wall->mapping[1] = (Linear){{.z = -1}, peg + sidedef->offset[1] + lift};
    wall->texture = texture.texture;
    wall->kind = SIDE_KIND_LIT;
    wall->sector_light = importer->sector_lights[sidedef->sector];
    wall->sector_light.share *= 1 + CONTRAST * (float)(along.y * along.y - along.x * along.x);
}

void wall_attach(SceneBrush *brush, SceneSide side)
{
    polygon_include(&side.polygon, &brush->bounds);
    arrput(brush->sides, side);
}
