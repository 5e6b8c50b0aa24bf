/* Doom's switches: a wall texture named SW1... or SW2... changes to the other when it is used. Here
 * the other texture is on a mover, a panel that waits just inside the wall and comes out flush with
 * it. */
#include <string.h>

#include "data/import/doom/walls.h"

enum { PANEL_SPEED = 1000 };

#define PANEL_DEPTH 0.25

/* The heights that one wall part of a linedef's front covers. The range is empty if that part does
 * not exist, or moves. */
static DistanceRange extent_of(const DoomMap *map, const DoomLinedef *line, int part)
{
    const DoomPlane *near = map->sectors[line->sides[SIDE_FRONT].sector].planes;
    int neighbour = line->sides[SIDE_BACK].sector;
    DistanceRange extent = {near[DOOM_FLOOR].low, near[DOOM_CEILING].high};
    if (neighbour == NO_SECTOR || part == WALL_MIDDLE)
        return neighbour == NO_SECTOR && part == WALL_MIDDLE ? extent : (DistanceRange){0};
    const DoomPlane *far = &map->sectors[neighbour].planes[part];
    if (part == WALL_LOWER)
        extent.high = fmin(extent.high, far->height);
    else
        extent.low = fmax(extent.low, far->height);
    return far->low == far->high ? extent : (DistanceRange){0};
}

static int add_panel(DoomImporter *importer, const DoomLinedef *line, int part, DoomName pressed,
                     DistanceRange extent)
{
    Scene *scene = importer->scene;
    SceneSide wall = wall_hidden(&line->plane, line->ends, extent.low, extent.high);
    wall_apply_texture(importer, &wall, line, SIDE_FRONT, part,
                       doom_textures_get(&importer->textures, DOOM_TEXTURE_WALL, pressed), 0);
    SceneBrush brush = {
        .bounds = bounds_empty(), .role = ROLE_DECOR, .mover = COUNT(scene->movers)};
    wall_attach(&brush, wall);
    arrput(scene->brushes, brush);
    SceneMover panel = {.kind = MOVER_SLIDING,
                        .travel = point_scale(line->plane.gradient, -PANEL_DEPTH),
                        .start = 1};
    arrput(scene->movers, panel);
    return brush.mover;
}

void doom_add_switch(DoomImporter *importer, const DoomLinedef *line, SceneTrigger *trigger)
{
    for (int part = 0; part < WALL_PART_COUNT; part++) {
        DoomName name = line->sides[SIDE_FRONT].textures[part];
        DistanceRange extent = extent_of(&importer->map, line, part);
        if (extent.low >= extent.high ||
            (strncmp(name.text, "SW1", 3) != 0 && strncmp(name.text, "SW2", 3) != 0))
            continue;
        name.text[2] = name.text[2] == '1' ? '2' : '1';
        SceneTriggerAction press = {TRIGGER_MOVE, add_panel(importer, line, part, name, extent),
                                    .back = 1, .speed = PANEL_SPEED,
                                    .wait = trigger->rest < 0 ? -1 : 1};
        arrput(trigger->actions, press);
    }
}
