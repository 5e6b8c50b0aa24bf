#include "data/import/doom/special_actions.h"

enum { TELEPORT_DESTINATION = 14, WORK_PER_ACTION = 100 };

DoomPlane *special_action_plane(DoomImporter *importer, const SceneTriggerAction *action)
{
    return &importer->map.sectors[action->subject / DOOM_PLANE_COUNT]
                .planes[action->subject % DOOM_PLANE_COUNT];
}

static void add_action(TriggerBuilder *builder, SceneTriggerAction action)
{
    builder->work += WORK_PER_ACTION;
    arrput(builder->trigger.actions, action);
}

static void add_motion(TriggerBuilder *builder, int sector, const LineSpecial *special, int goal,
                       int back)
{
    static const TriggerActionKind KINDS[] = {[EFFECT_PERPETUAL] = TRIGGER_SHUTTLE,
                                              [EFFECT_STOP] = TRIGGER_STOP,
                                              [EFFECT_EXIT] = TRIGGER_MOVE};
    bool returns = special->effect == EFFECT_MOVE_AND_RETURN || special->effect == EFFECT_PERPETUAL;
    SceneTriggerAction action = {KINDS[special->effect],
                                 sector * DOOM_PLANE_COUNT + special->plane_kind,
                                 .goal = int_clamp(goal, -DOOM_HEIGHT_EXTENT, DOOM_HEIGHT_EXTENT),
                                 .back = back,
                                 .speed = special->speed,
                                 .wait = returns ? special->wait : -1};
    DoomPlane *sector_plane = special_action_plane(builder->importer, &action);
    if (!builder->importer->is_built[sector])
        return;
    if (action.goal != goal)
        doom_warn(&builder->importer->warnings, RECORD_SECTOR, sector,
                  "a move past the height of %d from 0 ends there", DOOM_HEIGHT_EXTENT);
    if (action.kind != TRIGGER_STOP) {
        sector_plane->low = int_min(sector_plane->low, int_min((int)action.goal, back));
        sector_plane->high = int_max(sector_plane->high, int_max((int)action.goal, back));
    }
    add_action(builder, action);
}

/* Adds the action that moves a floor or ceiling. On its way back a door shuts, a perpetual lift
 * rises to its highest neighbour, and anything else returns to its starting height. */
static void move_plane(TriggerBuilder *builder, int index, const LineSpecial *special)
{
    DoomImporter *importer = builder->importer;
    const DoomSector *sector = &importer->map.sectors[index];
    int goal = special_goal(special, &importer->map, sector, &importer->textures);
    int floor = sector->planes[DOOM_FLOOR].height,
        back = sector->planes[special->plane_kind].height;
    if (special->plane_kind == DOOM_CEILING)
        goal = int_max(goal, floor);
    if (special->effect == EFFECT_MOVE_AND_RETURN && special->goal == GOAL_LOWEST_CEILING)
        back = floor;
    if (special->effect == EFFECT_PERPETUAL && special->plane_kind == DOOM_FLOOR)
        back = int_max(back, special_goal(&(LineSpecial){.goal = GOAL_HIGHEST_FLOOR},
                                          &importer->map, sector, NULL));
    add_motion(builder, index, special, goal, back);
}

/* The next sector of a staircase: behind the first linedef that faces `step`, with the same
 * flat. */
static int next_step(TriggerBuilder *builder, int step, const bool *is_taken)
{
    const DoomMap *map = &builder->importer->map;
    FOR_EACH (line, map->sectors[step].lines) {
        const DoomSidedef *sides = map->lines[*line].sides;
        int behind = sides[SIDE_BACK].sector;
        builder->work++;
        if (!is_taken[behind] && doom_name_is(map->sectors[behind].planes[DOOM_FLOOR].flat,
                                              map->sectors[step].planes[DOOM_FLOOR].flat.text))
            return behind;
    }
    return NO_SECTOR;
}

static void raise_stairs(TriggerBuilder *builder, int step, const LineSpecial *special)
{
    const DoomSector *sectors = builder->importer->map.sectors;
    bool *is_taken = ZEROS_FOR(sectors, bool);
    builder->work += COUNT(sectors) / WORK_PER_ACTION;
    int height = sectors[step].planes[DOOM_FLOOR].height;
    for (; step != NO_SECTOR; step = next_step(builder, step, is_taken)) {
        is_taken[step] = true;
        height += special->amount;
        add_motion(builder, step, special, height, sectors[step].planes[DOOM_FLOOR].height);
    }
    free(is_taken);
}

static void level_donut(TriggerBuilder *builder, int index, const LineSpecial *special)
{
    const DoomMap *map = &builder->importer->map;
    const DoomSector *hole = &map->sectors[index];
    if (!hole->lines)
        return;
    const DoomSector *ring = doom_map_neighbour(map, hole, hole->lines[0]);
    FOR_EACH (line, ring->lines) {
        const DoomSector *outside = doom_map_neighbour(map, ring, *line);
        builder->work++;
        if (outside == hole)
            continue;
        int goal = outside->planes[DOOM_FLOOR].height;
        add_motion(builder, index, special, goal, goal);
        add_motion(builder, (int)(ring - map->sectors), special, goal, goal);
        return;
    }
}

static void change_light(TriggerBuilder *builder, int index, const LineSpecial *special)
{
    const DoomSector *sector = &builder->importer->map.sectors[index];
    int level = special_goal(special, &builder->importer->map, sector, NULL);
    double times = doom_brightness(level) / doom_brightness(sector->light);
    if (!builder->importer->is_built[index])
        return;
    if (times > DIMMER_LIMIT)
        doom_warn(&builder->importer->warnings, RECORD_SECTOR, index,
                  "a light that is switched up grows only %d times as bright", DIMMER_LIMIT);
    add_action(builder, (SceneTriggerAction){TRIGGER_DIM, .text = doom_label("sector", index),
                                             .goal = fmin(times, DIMMER_LIMIT)});
}

/* The action's subject is the destination's floor, since the landing height depends on a range of
 * travel that is not known yet. */
static void teleport_to(TriggerBuilder *builder, int sector)
{
    builder->work += COUNT(builder->importer->map.things);
    FOR_EACH (thing, builder->importer->map.things) {
        Point destination = point_make(thing->x, thing->y, 0);
        if (!builder->trigger.actions && thing->type == TELEPORT_DESTINATION &&
            doom_bsp_sector_at(&builder->importer->bsp, destination) == sector)
            add_action(builder, (SceneTriggerAction){
                                    TRIGGER_TELEPORT, sector * DOOM_PLANE_COUNT + DOOM_FLOOR,
                                    .vector = destination, .yaw = doom_thing_yaw(thing)});
    }
}

void special_add_actions(TriggerBuilder *builder, int sector, const LineSpecial *special)
{
    builder->work += COUNT(builder->importer->map.sectors[sector].lines);
    if (special->effect == EFFECT_STAIRS)
        raise_stairs(builder, sector, special);
    else if (special->effect == EFFECT_DONUT)
        level_donut(builder, sector, special);
    else if (special->effect == EFFECT_LIGHT)
        change_light(builder, sector, special);
    else if (special->effect == EFFECT_TELEPORT)
        teleport_to(builder, sector);
    else
        move_plane(builder, sector, special);
}
