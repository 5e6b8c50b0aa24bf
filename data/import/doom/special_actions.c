#include "data/import/doom/special_actions.h"

enum { TELEPORT_SPOT = 14, TRIGGER_EFFORT = 100 };

DoomDeck *effect_deck(Site *site, const SceneTriggerAction *action)
{
    return &site->map.sectors[action->subject / TIER_COUNT].decks[action->subject % TIER_COUNT];
}

static void add_action(Wirer *wirer, SceneTriggerAction action)
{
    wirer->effort += TRIGGER_EFFORT;
    arrput(wirer->trigger.actions, action);
}

static void add_motion(Wirer *wirer, int sector, const Special *special, int goal, int back)
{
    static const TriggerActionKind KINDS[] = {[EFFECT_SHUTTLE] = TRIGGER_SHUTTLE,
                                              [EFFECT_STOP] = TRIGGER_STOP,
                                              [EFFECT_EXIT] = TRIGGER_MOVE};
    bool returns = special->effect == EFFECT_VISIT || special->effect == EFFECT_SHUTTLE;
    SceneTriggerAction action = {KINDS[special->effect],
                                 sector * TIER_COUNT + special->tier,
                                 .goal = int_clamp(goal, -DOOM_HEIGHT_EXTENT, DOOM_HEIGHT_EXTENT),
                                 .back = back,
                                 .speed = special->speed,
                                 .wait = returns ? special->wait : -1};
    DoomDeck *deck = effect_deck(wirer->site, &action);
    if (!wirer->site->is_built[sector])
        return;
    if (action.goal != goal)
        doom_warn(&wirer->site->tally, RECORD_SECTOR, sector,
                  "a move past the height of %d from 0 ends there", DOOM_HEIGHT_EXTENT);
    if (action.kind != TRIGGER_STOP) {
        deck->low = int_min(deck->low, int_min((int)action.goal, back));
        deck->high = int_max(deck->high, int_max((int)action.goal, back));
    }
    add_action(wirer, action);
}

/* A door comes back shut, a perpetual lift goes up to its highest neighbour, and the rest return
 * to where they started. */
static void move_deck(Wirer *wirer, int index, const Special *special)
{
    Site *site = wirer->site;
    const DoomSector *sector = &site->map.sectors[index];
    int goal = special_goal(special, &site->map, sector, &site->paints);
    int floor = sector->decks[TIER_FLOOR].height, back = sector->decks[special->tier].height;
    if (special->tier == TIER_CEILING)
        goal = int_max(goal, floor);
    if (special->effect == EFFECT_VISIT && special->goal == GOAL_LOWEST_CEILING)
        back = floor;
    if (special->effect == EFFECT_SHUTTLE && special->tier == TIER_FLOOR)
        back = int_max(
            back, special_goal(&(Special){.goal = GOAL_HIGHEST_FLOOR}, &site->map, sector, NULL));
    add_motion(wirer, index, special, goal, back);
}

/* The next step is behind the first line that faces this one, and has the same flat. */
static int next_step(Wirer *wirer, int step, const bool *is_taken)
{
    const DoomMap *map = &wirer->site->map;
    FOR_EACH (line, map->sectors[step].lines) {
        const DoomSide *sides = map->lines[*line].sides;
        int behind = sides[SIDE_BACK].sector;
        wirer->effort++;
        if (!is_taken[behind] && doom_name_is(map->sectors[behind].decks[TIER_FLOOR].flat,
                                              map->sectors[step].decks[TIER_FLOOR].flat.text))
            return behind;
    }
    return NO_SECTOR;
}

static void raise_stairs(Wirer *wirer, int step, const Special *special)
{
    const DoomSector *sectors = wirer->site->map.sectors;
    bool *is_taken = ZEROS_FOR(sectors, bool);
    wirer->effort += COUNT(sectors) / TRIGGER_EFFORT;
    int height = sectors[step].decks[TIER_FLOOR].height;
    for (; step != NO_SECTOR; step = next_step(wirer, step, is_taken)) {
        is_taken[step] = true;
        height += special->amount;
        add_motion(wirer, step, special, height, sectors[step].decks[TIER_FLOOR].height);
    }
    free(is_taken);
}

static void level_donut(Wirer *wirer, int index, const Special *special)
{
    const DoomMap *map = &wirer->site->map;
    const DoomSector *hole = &map->sectors[index];
    if (!hole->lines)
        return;
    const DoomSector *ring = doom_map_beyond(map, hole, hole->lines[0]);
    FOR_EACH (line, ring->lines) {
        const DoomSector *outside = doom_map_beyond(map, ring, *line);
        wirer->effort++;
        if (outside == hole)
            continue;
        int goal = outside->decks[TIER_FLOOR].height;
        add_motion(wirer, index, special, goal, goal);
        add_motion(wirer, (int)(ring - map->sectors), special, goal, goal);
        return;
    }
}

static void change_light(Wirer *wirer, int index, const Special *special)
{
    const DoomSector *sector = &wirer->site->map.sectors[index];
    int level = special_goal(special, &wirer->site->map, sector, NULL);
    double times = doom_brightness(level) / doom_brightness(sector->light);
    if (!wirer->site->is_built[index])
        return;
    if (times > DIMMER_LIMIT)
        doom_warn(&wirer->site->tally, RECORD_SECTOR, index,
                  "a light that is switched up grows only %d times as bright", DIMMER_LIMIT);
    add_action(wirer, (SceneTriggerAction){TRIGGER_DIM, .text = doom_label("sector", index),
                                           .goal = fmin(times, DIMMER_LIMIT)});
}

/* Until the decks have their ranges, the action names the floor that it lands on. */
static void teleport_to(Wirer *wirer, int sector)
{
    wirer->effort += COUNT(wirer->site->map.things);
    FOR_EACH (thing, wirer->site->map.things) {
        Point spot = point_make(thing->x, thing->y, 0);
        if (!wirer->trigger.actions && thing->type == TELEPORT_SPOT &&
            plan_sector_at(&wirer->site->plan, spot) == sector)
            add_action(wirer,
                       (SceneTriggerAction){TRIGGER_TELEPORT, sector * TIER_COUNT + TIER_FLOOR,
                                            .vector = spot, .yaw = doom_thing_yaw(thing)});
    }
}

void effect_add(Wirer *wirer, int sector, const Special *special)
{
    wirer->effort += COUNT(wirer->site->map.sectors[sector].lines);
    if (special->effect == EFFECT_STAIRS)
        raise_stairs(wirer, sector, special);
    else if (special->effect == EFFECT_DONUT)
        level_donut(wirer, sector, special);
    else if (special->effect == EFFECT_LIGHT)
        change_light(wirer, sector, special);
    else if (special->effect == EFFECT_TELEPORT)
        teleport_to(wirer, sector);
    else
        move_deck(wirer, sector, special);
}
