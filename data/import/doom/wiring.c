/* Lines with specials become triggers, and the decks that they move become movers. A deed first
 * names a deck and heights, since an openness needs the range of all the deeds on that deck. */
#include <stdio.h>
#include <string.h>

#include "data/import/doom/site.h"
#include "data/import/doom/specials.h"

enum { TRIGGER_LIMIT = 4096, MOVER_LIMIT = 4096, EFFORT_LIMIT = 20000000, DEED_EFFORT = 100 };
enum { TELEPORT_SPOT = 14, BOSS_TAG = 666, SECOND_BOSS_TAG = 667 };

typedef struct Wirer {
    Site *site;
    SceneTrigger trigger; /* in hand */
    int64_t effort;       /* sectors, lines and things that were looked at */
} Wirer;

static void add_deed(Wirer *wirer, SceneDeed deed)
{
    wirer->effort += DEED_EFFORT;
    arrput(wirer->trigger.deeds, deed);
}

static DoomDeck *deck_of(Site *site, const SceneDeed *deed)
{
    return &site->map.sectors[deed->subject / TIER_COUNT].decks[deed->subject % TIER_COUNT];
}

static void add_motion(Wirer *wirer, int sector, const Special *special, int goal, int back)
{
    static const DeedKind KINDS[] = {
        [EFFECT_SHUTTLE] = DEED_SHUTTLE, [EFFECT_STOP] = DEED_STOP, [EFFECT_EXIT] = DEED_MOVE};
    bool returns = special->effect == EFFECT_VISIT || special->effect == EFFECT_SHUTTLE;
    SceneDeed deed = {KINDS[special->effect],
                      sector * TIER_COUNT + special->tier,
                      .goal = int_clamp(goal, -DOOM_HEIGHT_EXTENT, DOOM_HEIGHT_EXTENT),
                      .back = back,
                      .speed = special->speed,
                      .wait = returns ? special->wait : -1};
    DoomDeck *deck = deck_of(wirer->site, &deed);
    if (!wirer->site->is_built[sector])
        return;
    if (deed.kind != DEED_STOP) {
        deck->low = int_min(deck->low, int_min((int)deed.goal, back));
        deck->high = int_max(deck->high, int_max((int)deed.goal, back));
    }
    add_deed(wirer, deed);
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
    wirer->effort += COUNT(sectors) / DEED_EFFORT;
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
    double times = fmin(doom_brightness(level) / doom_brightness(sector->light), DIMMER_LIMIT);
    if (wirer->site->is_built[index])
        add_deed(wirer, (SceneDeed){DEED_DIM, .text = doom_label("sector", index), .goal = times});
}

/* Until the decks have their ranges, the deed names the floor that it lands on. */
static void teleport_to(Wirer *wirer, int sector)
{
    wirer->effort += COUNT(wirer->site->map.things);
    FOR_EACH (thing, wirer->site->map.things) {
        Point spot = point_make(thing->x, thing->y, 0);
        if (!wirer->trigger.deeds && thing->type == TELEPORT_SPOT &&
            plan_sector_at(&wirer->site->plan, spot) == sector)
            add_deed(wirer, (SceneDeed){DEED_TELEPORT, sector * TIER_COUNT + TIER_FLOOR,
                                        .vector = spot, .yaw = doom_thing_yaw(thing)});
    }
}

static void act_on(Wirer *wirer, int sector, const Special *special)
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

/* After an episode's last level comes the next episode. */
static char *next_level(DoomName level, bool is_secret)
{
    static const int AFTER_SECRET[10] = {[1] = 4, [2] = 6, [3] = 7, [4] = 3}; /* by episode */
    char name[32] = "";
    int episode = level.text[1] - '0', number = (int)strtol(level.text + 3, NULL, 10);
    if (level.text[0] == 'E' && episode >= 1 && episode <= 9) {
        int next = is_secret ? 9 : number == 9 ? AFTER_SECRET[episode] : number % 8 + 1;
        snprintf(name, sizeof name, "E%dM%d", episode + (next == 1), next);
    } else {
        bool is_hidden = number == 31 || number == 32;
        int next = is_secret && number == 15 ? 31 : number + 1;
        snprintf(name, sizeof name, "MAP%02d", is_hidden && !(is_secret && next == 32) ? 16 : next);
    }
    return strdup(name);
}

static void keep_trigger(Wirer *wirer)
{
    if (wirer->trigger.deeds)
        arrput(wirer->site->scene->triggers, wirer->trigger);
    else
        scene_trigger_free(&wirer->trigger);
}

/* A line is crossed or used at any height. Switches and teleporters work from the front alone. */
static void wire_line(Wirer *wirer, const DoomLine *line, const Special *special, unsigned ways)
{
    const DoomMap *map = &wirer->site->map;
    Point from = line->ends[0], to = line->ends[1];
    from.z = -2 * DOOM_HEIGHT_EXTENT;
    to.z = 2 * DOOM_HEIGHT_EXTENT;
    bool has_front = ways & BY_USE || special->effect == EFFECT_TELEPORT;
    wirer->trigger = (SceneTrigger){.causes = ways & BY_WALKING ? CAUSE_CROSS : ways & BY_USE ? CAUSE_USE : CAUSE_AIM,
                                    .mover = NO_MOVER,
                                    .volume = volume_of_line(from, to),
                                    .facing = point_scale(line->plane.gradient, has_front ? -1 : 0),
                                    .rest = ways & REPEATS ? 0 : -1};
    if (special->effect == EFFECT_EXIT)
        add_deed(wirer, (SceneDeed){DEED_EXIT, .text = next_level(map->name, special->amount)});
    else if (ways & ON_BACK && line->sides[SIDE_BACK].sector != NO_SECTOR)
        act_on(wirer, line->sides[SIDE_BACK].sector, special);
    else if (!(ways & ON_BACK) && line->tag)
        for (int i = 0; i < COUNT(map->sectors) && wirer->effort <= EFFORT_LIMIT; i++)
            if (map->sectors[i].tag == line->tag)
                act_on(wirer, i, special);
    keep_trigger(wirer);
}

/* What Doom moves when the last boss dies moves at the start, since there are no monsters. */
static void wire_bosses(Wirer *wirer)
{
    enum { OPEN_DOOR = 2, LOWER_FLOOR = 38, RAISE_FLOOR = 30 };
    wirer->trigger = (SceneTrigger){.causes = CAUSE_START, .mover = NO_MOVER, .rest = -1};
    for (int i = 0; i < COUNT(wirer->site->map.sectors); i++) {
        const DoomSector *sector = &wirer->site->map.sectors[i];
        unsigned ways;
        const Special *lower = special_find(LOWER_FLOOR, &ways);
        if (sector->tag == SECOND_BOSS_TAG)
            act_on(wirer, i, special_find(RAISE_FLOOR, &ways));
        else if (sector->tag == BOSS_TAG && special_goal(lower, &wirer->site->map, sector, NULL) <
                                                sector->decks[TIER_FLOOR].height)
            act_on(wirer, i, lower);
        else if (sector->tag == BOSS_TAG)
            act_on(wirer, i, special_find(OPEN_DOOR, &ways));
    }
    keep_trigger(wirer);
}

static double openness_at(const DoomDeck *deck, DoomTier tier, double height)
{
    return fabs(height - doom_deck_stored_height(deck, tier)) / (deck->high - deck->low);
}

static void add_mover(Site *site, int sector, DoomTier tier)
{
    DoomDeck *deck = &site->map.sectors[sector].decks[tier];
    if (deck->low == deck->high)
        return;
    deck->mover = COUNT(site->scene->movers);
    SceneMover mover = {.name = doom_label(tier == TIER_FLOOR ? "floor" : "ceiling", sector),
                        .kind = MOVER_DOOR,
                        .travel.z =
                            tier == TIER_FLOOR ? deck->low - deck->high : deck->high - deck->low,
                        .start = openness_at(deck, tier, deck->height)};
    arrput(site->scene->movers, mover);
}

/* Returns false for a deed on a deck that never moves. */
static bool settle_deed(Site *site, SceneDeed *deed)
{
    const DoomDeck *deck = deck_of(site, deed);
    DoomTier tier = deed->subject % TIER_COUNT;
    if (deed->kind == DEED_TELEPORT)
        deed->vector.z =
            (deck[1].high - deck->high >= DOOM_HEIGHT ? deck->high : deck->height) + DOOM_EYE;
    deed->subject = deed_is_on_mover(deed->kind) ? deck->mover : 0;
    if (!deed_is_on_mover(deed->kind) || deck->mover == NO_MOVER)
        return deed->subject != NO_MOVER;
    if (deed->back == deed->goal && tier == TIER_FLOOR) /* a lift that something else raises */
        deed->back = deck->high;
    deed->goal = fmin(openness_at(deck, tier, deed->goal), 1);
    deed->back = fmin(openness_at(deck, tier, deed->back), 1);
    return true;
}

bool doom_add_wiring(Site *site)
{
    Scene *scene = site->scene;
    Wirer wirer = {.site = site};
    FOR_EACH (line, site->map.lines) {
        unsigned ways;
        const Special *special = special_find(line->special, &ways);
        if (special && COUNT(scene->triggers) <= TRIGGER_LIMIT && wirer.effort <= EFFORT_LIMIT)
            wire_line(&wirer, line, special, ways);
    }
    wire_bosses(&wirer);
    for (int i = 0; i < COUNT(site->map.sectors) * TIER_COUNT; i++)
        add_mover(site, i / TIER_COUNT, i % TIER_COUNT);
    FOR_EACH (trigger, scene->triggers) {
        size_t kept = 0;
        FOR_EACH (deed, trigger->deeds)
            if (settle_deed(site, deed))
                trigger->deeds[kept++] = *deed;
        arrsetlen(trigger->deeds, kept);
    }
    return (COUNT(scene->triggers) <= TRIGGER_LIMIT && COUNT(scene->movers) <= MOVER_LIMIT &&
            wirer.effort <= EFFORT_LIMIT) ||
           report_error(site->report,
                        "%s: %s is past the limit of %d special lines or moving parts, or its "
                        "tags join too many",
                        scene->path, site->map.name.text, MOVER_LIMIT);
}
