/* Lines with specials become triggers, and the decks that they move become movers. */
#include <stdio.h>
#include <string.h>

#include "data/import/doom/special_actions.h"

enum { TRIGGER_LIMIT = 16384, MOVER_LIMIT = 16384, EFFORT_LIMIT = 100000000 };
enum { BOSS_TAG = 666, SECOND_BOSS_TAG = 667 };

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

static void keep_trigger(Wirer *wirer, const DoomLine *line)
{
    if (wirer->trigger.actions) {
        arrput(wirer->site->scene->triggers, wirer->trigger);
        arrput(wirer->lines, line);
    } else {
        scene_trigger_free(&wirer->trigger);
    }
}

/* Returns false if no sector has the line's tag. */
static bool add_tagged_effects(Wirer *wirer, const DoomLine *line, const Special *special)
{
    const DoomMap *map = &wirer->site->map;
    bool is_found = false;
    for (int i = 0; i < COUNT(map->sectors) && wirer->effort <= EFFORT_LIMIT; i++)
        if (map->sectors[i].tag == line->tag) {
            is_found = true;
            effect_add(wirer, i, special);
            doom_warn_of_partial_effect(wirer->site, line, &map->sectors[i]);
        }
    return is_found;
}

/* A line is crossed or used at any height. Switches and teleporters work from the front alone. */
static void wire_line(Wirer *wirer, const DoomLine *line, const Special *special, unsigned ways)
{
    const DoomMap *map = &wirer->site->map;
    Point from = line->ends[0], to = line->ends[1];
    from.z = -2 * DOOM_HEIGHT_EXTENT;
    to.z = 2 * DOOM_HEIGHT_EXTENT;
    bool has_front = ways & BY_USE || special->effect == EFFECT_TELEPORT;
    wirer->trigger = (SceneTrigger){.conditions = ways & BY_WALKING ? CONDITION_CROSS
                                                  : ways & BY_USE   ? CONDITION_USE
                                                                    : CONDITION_AIM,
                                    .mover = NO_MOVER,
                                    .volume = volume_of_line(from, to),
                                    .facing = point_scale(line->plane.gradient, has_front ? -1 : 0),
                                    .rest = ways & REPEATS ? 0 : -1};
    const char *lack = NULL;
    if (special->effect == EFFECT_EXIT)
        arrput(
            wirer->trigger.actions,
            ((SceneTriggerAction){TRIGGER_EXIT, .text = next_level(map->name, special->amount)}));
    else if (ways & ON_BACK && line->sides[SIDE_BACK].sector != NO_SECTOR)
        effect_add(wirer, line->sides[SIDE_BACK].sector, special);
    else if (ways & ON_BACK)
        lack = "no sector behind it";
    else if (!line->tag)
        lack = "no tag";
    else if (!add_tagged_effects(wirer, line, special))
        lack = "a tag that no sector has";
    if (lack)
        doom_warn(&wirer->site->tally, RECORD_LINE, line->number,
                  "line type %d has %s, and does nothing", line->special, lack);
    keep_trigger(wirer, line);
}

/* What Doom moves when the last boss dies moves at the start, since there are no monsters. */
static void wire_bosses(Wirer *wirer)
{
    enum { OPEN_DOOR = 2, LOWER_FLOOR = 38, RAISE_FLOOR = 30 };
    wirer->trigger = (SceneTrigger){.conditions = CONDITION_START, .mover = NO_MOVER, .rest = -1};
    for (int i = 0; i < COUNT(wirer->site->map.sectors); i++) {
        const DoomSector *sector = &wirer->site->map.sectors[i];
        unsigned ways;
        const Special *lower = special_find(LOWER_FLOOR, &ways);
        if (sector->tag == SECOND_BOSS_TAG)
            effect_add(wirer, i, special_find(RAISE_FLOOR, &ways));
        else if (sector->tag == BOSS_TAG && special_goal(lower, &wirer->site->map, sector, NULL) <
                                                sector->decks[TIER_FLOOR].height)
            effect_add(wirer, i, lower);
        else if (sector->tag == BOSS_TAG)
            effect_add(wirer, i, special_find(OPEN_DOOR, &ways));
    }
    keep_trigger(wirer, NULL);
}

static double mover_position_at(const DoomDeck *deck, DoomTier tier, double height)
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
                        .start = mover_position_at(deck, tier, deck->height)};
    arrput(site->scene->movers, mover);
}

/* Returns false for an action on a deck that never moves. */
static bool settle_action(Site *site, SceneTriggerAction *action)
{
    const DoomDeck *deck = effect_deck(site, action);
    DoomTier tier = action->subject % TIER_COUNT;
    if (action->kind == TRIGGER_TELEPORT)
        action->vector.z =
            (deck[1].high - deck->high >= DOOM_HEIGHT ? deck->high : deck->height) + DOOM_EYE;
    action->subject = action_is_on_mover(action->kind) ? deck->mover : 0;
    if (!action_is_on_mover(action->kind) || deck->mover == NO_MOVER)
        return action->subject != NO_MOVER;
    if (action->back == action->goal && tier == TIER_FLOOR) /* a lift that something else raises */
        action->back = deck->high;
    action->goal = fmin(mover_position_at(deck, tier, action->goal), 1);
    action->back = fmin(mover_position_at(deck, tier, action->back), 1);
    return true;
}

bool doom_add_triggers(Site *site)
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
        FOR_EACH (action, trigger->actions)
            if (settle_action(site, action))
                trigger->actions[kept++] = *action;
        arrsetlen(trigger->actions, kept);
        if (trigger->conditions & (CONDITION_USE | CONDITION_AIM))
            doom_add_switch(site, wirer.lines[trigger - scene->triggers], trigger);
    }
    arrfree(wirer.lines);
    return (COUNT(scene->triggers) <= TRIGGER_LIMIT && COUNT(scene->movers) <= MOVER_LIMIT &&
            wirer.effort <= EFFORT_LIMIT) ||
           report_error(site->report,
                        "%s: %s is past the limit of %d special lines or moving parts, or its "
                        "tags join too many",
                        scene->path, site->map.name.text, MOVER_LIMIT);
}
