/* Linedefs with specials become triggers, and the floors and ceilings that they move become
 * movers. */
#include <stdio.h>
#include <string.h>

#include "data/import/doom/special_actions.h"

enum { TRIGGER_LIMIT = 16384, MOVER_LIMIT = 16384, WORK_LIMIT = 100000000 };
enum { BOSS_TAG = 666, SECOND_BOSS_TAG = 667 };

/* The name of the level that an exit leads to. After an episode's last level comes the next
 * episode. */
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

static void keep_trigger(TriggerBuilder *builder, const DoomLinedef *line)
{
    if (builder->trigger.actions) {
        arrput(builder->importer->scene->triggers, builder->trigger);
        arrput(builder->lines, line);
    } else {
        scene_trigger_free(&builder->trigger);
    }
}

/* Adds the special's actions for each sector with the linedef's tag. Returns false if there is
 * none. */
static bool add_tagged_effects(TriggerBuilder *builder, const DoomLinedef *line,
                               const LineSpecial *special)
{
    const DoomMap *map = &builder->importer->map;
    bool is_found = false;
    for (int i = 0; i < COUNT(map->sectors) && builder->work <= WORK_LIMIT; i++)
        if (map->sectors[i].tag == line->tag) {
            is_found = true;
            special_add_actions(builder, i, special);
            doom_warn_of_partial_effect(builder->importer, line, &map->sectors[i]);
        }
    return is_found;
}

/* A linedef is crossed or used at any height. Switches and teleporters work only from the front. */
static void add_line_trigger(TriggerBuilder *builder, const DoomLinedef *line,
                             const LineSpecial *special, unsigned activation)
{
    const DoomMap *map = &builder->importer->map;
    Point from = line->ends[0], to = line->ends[1];
    from.z = -2 * DOOM_HEIGHT_EXTENT;
    to.z = 2 * DOOM_HEIGHT_EXTENT;
    bool has_front = activation & ACTIVATION_USE || special->effect == EFFECT_TELEPORT;
    builder->trigger =
        (SceneTrigger){.conditions = activation & ACTIVATION_WALK  ? CONDITION_CROSS
                                     : activation & ACTIVATION_USE ? CONDITION_USE
                                                                   : CONDITION_AIM,
                       .mover = NO_MOVER,
                       .volume = volume_of_line(from, to),
                       .facing = point_scale(line->plane.gradient, has_front ? -1 : 0),
                       .rest = activation & ACTIVATION_REPEATS ? 0 : -1};
    const char *lack = NULL;
    if (special->effect == EFFECT_EXIT)
        arrput(
            builder->trigger.actions,
            ((SceneTriggerAction){TRIGGER_EXIT, .text = next_level(map->name, special->amount)}));
    else if (activation & ACTIVATION_MANUAL && line->sides[SIDE_BACK].sector != NO_SECTOR)
        special_add_actions(builder, line->sides[SIDE_BACK].sector, special);
    else if (activation & ACTIVATION_MANUAL)
        lack = "no sector behind it";
    else if (!line->tag)
        lack = "no tag";
    else if (!add_tagged_effects(builder, line, special))
        lack = "a tag that no sector has";
    if (lack)
        doom_warn(&builder->importer->warnings, RECORD_LINEDEF, line->number,
                  "line type %d has %s, and does nothing", line->special, lack);
    keep_trigger(builder, line);
}

/* What Doom moves when the last boss dies moves at the start, since there are no monsters. */
static void add_boss_trigger(TriggerBuilder *builder)
{
    enum { OPEN_DOOR = 2, LOWER_FLOOR = 38, RAISE_FLOOR = 30 };
    builder->trigger = (SceneTrigger){.conditions = CONDITION_START, .mover = NO_MOVER, .rest = -1};
    for (int i = 0; i < COUNT(builder->importer->map.sectors); i++) {
        const DoomSector *sector = &builder->importer->map.sectors[i];
        unsigned activation;
        const LineSpecial *lower = special_find(LOWER_FLOOR, &activation);
        if (sector->tag == SECOND_BOSS_TAG)
            special_add_actions(builder, i, special_find(RAISE_FLOOR, &activation));
        else if (sector->tag == BOSS_TAG && special_goal(lower, &builder->importer->map, sector,
                                                         NULL) < sector->planes[DOOM_FLOOR].height)
            special_add_actions(builder, i, lower);
        else if (sector->tag == BOSS_TAG)
            special_add_actions(builder, i, special_find(OPEN_DOOR, &activation));
    }
    keep_trigger(builder, NULL);
}

static double mover_position_at(const DoomPlane *sector_plane, DoomPlaneKind plane_kind,
                                double height)
{
    return fabs(height - doom_plane_stored_height(sector_plane, plane_kind)) /
           (sector_plane->high - sector_plane->low);
}

static void add_mover(DoomImporter *importer, int sector, DoomPlaneKind plane_kind)
{
    DoomPlane *sector_plane = &importer->map.sectors[sector].planes[plane_kind];
    if (sector_plane->low == sector_plane->high)
        return;
    sector_plane->mover = COUNT(importer->scene->movers);
    SceneMover mover = {.name = doom_label(plane_kind == DOOM_FLOOR ? "floor" : "ceiling", sector),
                        .kind = MOVER_SLIDING,
                        .travel.z = plane_kind == DOOM_FLOOR
                                        ? sector_plane->low - sector_plane->high
                                        : sector_plane->high - sector_plane->low,
                        .start = mover_position_at(sector_plane, plane_kind, sector_plane->height)};
    arrput(importer->scene->movers, mover);
}

/* Converts an action's sector plane and heights to a mover and mover positions. Returns false if
 * the plane never moves, so that the action is dropped. */
static bool resolve_action(DoomImporter *importer, SceneTriggerAction *action)
{
    const DoomPlane *sector_plane = special_action_plane(importer, action);
    DoomPlaneKind plane_kind = action->subject % DOOM_PLANE_COUNT;
    if (action->kind == TRIGGER_TELEPORT)
        action->vector.z =
            (sector_plane[1].high - sector_plane->high >= DOOM_HEIGHT ? sector_plane->high
                                                                      : sector_plane->height) +
            DOOM_EYE;
    action->subject = action_is_on_mover(action->kind) ? sector_plane->mover : 0;
    if (!action_is_on_mover(action->kind) || sector_plane->mover == NO_MOVER)
        return action->subject != NO_MOVER;
    if (action->back == action->goal &&
        plane_kind == DOOM_FLOOR) /* a lift that something else raises */
        action->back = sector_plane->high;
    action->goal = fmin(mover_position_at(sector_plane, plane_kind, action->goal), 1);
    action->back = fmin(mover_position_at(sector_plane, plane_kind, action->back), 1);
    return true;
}

bool doom_add_triggers(DoomImporter *importer)
{
    Scene *scene = importer->scene;
    TriggerBuilder builder = {.importer = importer};
    FOR_EACH (line, importer->map.lines) {
        unsigned activation;
        const LineSpecial *special = special_find(line->special, &activation);
        if (special && COUNT(scene->triggers) <= TRIGGER_LIMIT && builder.work <= WORK_LIMIT)
            add_line_trigger(&builder, line, special, activation);
    }
    add_boss_trigger(&builder);
    for (int i = 0; i < COUNT(importer->map.sectors) * DOOM_PLANE_COUNT; i++)
        add_mover(importer, i / DOOM_PLANE_COUNT, i % DOOM_PLANE_COUNT);
    FOR_EACH (trigger, scene->triggers) {
        size_t kept = 0;
        FOR_EACH (action, trigger->actions)
            if (resolve_action(importer, action))
                trigger->actions[kept++] = *action;
        arrsetlen(trigger->actions, kept);
        if (trigger->conditions & (CONDITION_USE | CONDITION_AIM))
            doom_add_switch(importer, builder.lines[trigger - scene->triggers], trigger);
    }
    arrfree(builder.lines);
    return (COUNT(scene->triggers) <= TRIGGER_LIMIT && COUNT(scene->movers) <= MOVER_LIMIT &&
            builder.work <= WORK_LIMIT) ||
           report_error(importer->report,
                        "%s: %s is past the limit of %d special lines or moving parts, or its "
                        "tags join too many",
                        scene->path, importer->map.name.text, MOVER_LIMIT);
}
