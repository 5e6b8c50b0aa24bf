#include "data/bake/capacities.h"

#include <string.h>

#include "data/level/capacities.h"

enum { FIXED16_FRACTION_BITS = 16 };

static void check_path_lamp_count(const Level *level, const Scene *scene, Report *report)
{
    if (level->path_lamp_count >= DYNAMIC_LAMP_LIMIT)
        report_warning(report, scene->path, scene->path_lamps[DYNAMIC_LAMP_LIMIT - 1].lamp.line,
                       "there are %u travelling lamps; only the nearest %d shine at a time, "
                       "counting the hand lamp",
                       level->path_lamp_count, DYNAMIC_LAMP_LIMIT);
}

/* Counts the brushes of doors and panes, in their shut positions, that are within reach of a
 * lamp. */
static int count_occluders(const Level *level, Vector lamp, Fixed16 reach)
{
    const Box lit = box_grow((Box){lamp, lamp}, vector_make(reach, reach, reach));
    int count = 0;
    for (uint32_t i = 0; i < level->mover_count; i++) {
        const Mover *mover = &level->movers[i];
        if (mover->kind == MOVER_STILL || !box_overlaps(&mover->bounds, &lit))
            continue;
        for (uint32_t j = 0; j < mover->solid_count; j++)
            count += box_overlaps(&level->solids[mover->first_solid + j].bounds, &lit);
    }
    return count;
}

static void check_occluders(const Level *level, const Scene *scene, Report *report)
{
    for (uint32_t i = 0; i < level->path_lamp_count; i++) {
        const PathLamp *path_lamp = &level->path_lamps[i];
        const Waypoint *path = &level->waypoints[path_lamp->first_waypoint];
        bool is_crowded = false;
        for (uint32_t j = 0; j < path_lamp->waypoint_count && !is_crowded; j++)
            is_crowded =
                count_occluders(level, path[j].position, path_lamp->reach) > OCCLUDER_LIMIT;
        if (is_crowded)
            report_warning(report, scene->path, scene->path_lamps[i].lamp.line,
                           "a travelling lamp reaches more than %d brushes of doors and panes; its "
                           "light passes through all but the nearest %d",
                           OCCLUDER_LIMIT, OCCLUDER_LIMIT);
    }
}

/* Counts the flares that could be on screen along with the one at `position`. Two can show at once
 * only if some viewpoint is within FLARE_REACH of both. */
static int count_flares_near(const Vector *flares, Vector position)
{
    int count = 0;
    FOR_EACH (other, flares) {
        Vector offset = vector_scale(vector_subtract(*other, position), 1, 16);
        count += int_abs(offset.x) + int_abs(offset.y) + int_abs(offset.z) < 2 * FLARE_REACH;
    }
    return count;
}

static void check_flares(const Level *level, const Scene *scene, Report *report)
{
    Vector *fixed = NULL;
    int anywhere = 0; /* flares with no fixed position: the sun's, and those of path lamps */
    for (uint32_t i = 0; i < level->lamp_count; i++) {
        if (level->lamps[i].kind == LAMP_POINT && level->lamps[i].flare)
            arrput(fixed, level->lamps[i].position);
        anywhere |= level->lamps[i].hour != 0;
    }
    for (uint32_t i = 0; i < level->path_lamp_count; i++)
        anywhere += level->path_lamps[i].flare > 0;
    int most = anywhere;
    for (int i = 0; i < COUNT(fixed) && most <= FLARE_LIMIT; i++)
        most = anywhere + count_flares_near(fixed, fixed[i]);
    if (most > FLARE_LIMIT)
        report_warning(report, scene->path, 0,
                       "%d lamps with a _flare are near one another; only the strongest %d flares "
                       "show at a time",
                       most, FLARE_LIMIT);
    arrfree(fixed);
}

/* How many lines a message wraps to on the narrowest screen. */
static size_t count_lines(const char *text)
{
    size_t lines = 0;
    while (*text) {
        size_t length = strcspn(text, "\n");
        lines += length ? (length + MESSAGE_COLUMNS - 1) / MESSAGE_COLUMNS : 1;
        text += length + (text[length] == '\n');
    }
    return lines;
}

static void check_message(const char *text, const Scene *scene, Report *report)
{
    enum { QUOTED = 24 };
    const char *start = text + strspn(text, " \n");
    const int quoted = int_min((int)strcspn(start, "\n"), QUOTED);
    if (strlen(text) > MESSAGE_LENGTH_LIMIT)
        report_warning(report, scene->path, 0,
                       "the message \"%.*s...\" has %zu characters; only the first %d are shown",
                       quoted, start, strlen(text), MESSAGE_LENGTH_LIMIT);
    else if (count_lines(text) > MESSAGE_LINE_LIMIT)
        report_warning(report, scene->path, 0,
                       "the message \"%.*s...\" takes %zu lines; one of more than %d may be cut "
                       "short or left out",
                       quoted, start, count_lines(text), MESSAGE_LINE_LIMIT);
}

static void check_messages(const Level *level, const Scene *scene, Report *report)
{
    check_message(level->names + level->header->title, scene, report);
    for (uint32_t i = 0; i < level->stop_count; i++)
        check_message(level->names + level->stops[i].caption, scene, report);
    for (uint32_t i = 0; i < level->action_count; i++)
        if (level->actions[i].kind == TRIGGER_SAY)
            check_message(level->names + level->actions[i].subject, scene, report);
}

/* A trigger that acts again and again for as long as the player stands in `zone`. */
typedef struct RepeatingTrigger {
    uint32_t trigger, zone;
    Fixed16 interval; /* seconds */
} RepeatingTrigger;

/* Gives each trigger's fastest repetition, in an array for the caller to free. The interval is 0
 * for a trigger that never repeats. */
static RepeatingTrigger *find_repeats(const Level *level, const Scene *scene)
{
    const Fixed16 tick = FIXED16(0.01);
    RepeatingTrigger *shortest = ZEROS_FOR(scene->triggers, RepeatingTrigger), *queue = NULL;
    for (uint32_t i = 0; i < level->trigger_count; i++)
        if (level->triggers[i].conditions & CONDITION_TOUCH)
            arrput(queue, ((RepeatingTrigger){i, i, tick}));
    for (int next = 0; next < COUNT(queue); next++) {
        RepeatingTrigger repeat = queue[next];
        const Trigger *trigger = &level->triggers[repeat.trigger];
        const Fixed16 known = shortest[repeat.trigger].interval;
        repeat.interval = int_max(repeat.interval, trigger->rest);
        if (trigger->rest < 0 || (known && known <= repeat.interval))
            continue;
        shortest[repeat.trigger] = repeat;
        for (uint32_t i = 0; i < trigger->action_count; i++) {
            const TriggerAction *action = &level->actions[trigger->first_action + i];
            if (action->kind == TRIGGER_FIRE)
                arrput(queue, ((RepeatingTrigger){action->subject, repeat.zone, repeat.interval}));
        }
    }
    arrfree(queue);
    return shortest;
}

static void check_pending_triggers(const Level *level, const Scene *scene, Report *report)
{
    const int capacity = 1 + SPARE_PENDING_TRIGGERS + (int)level->action_count;
    RepeatingTrigger *repeats = find_repeats(level, scene);
    for (uint32_t i = 0; i < level->trigger_count; i++) {
        const int pending =
            repeats[i].interval ? level->triggers[i].delay / repeats[i].interval : 0;
        if (pending < capacity)
            continue;
        const Trigger *zone = &level->triggers[repeats[i].zone];
        const Vector corner = zone->mover == NO_MOVER ? zone->volume.bounds.low
                                                      : level->movers[zone->mover].bounds.low;
        report_warning(report, scene->path, 0,
                       "the trigger at %d %d %d can fire %d times during one delay; only %d can "
                       "wait, and the rest are ignored",
                       corner.x >> FIXED16_FRACTION_BITS, corner.y >> FIXED16_FRACTION_BITS,
                       corner.z >> FIXED16_FRACTION_BITS, pending, capacity);
    }
    free(repeats);
}

bool bake_check_capacities(const Draft *draft, const Scene *scene, Report *report)
{
    const Level level = draft_level(draft);
    check_path_lamp_count(&level, scene, report);
    check_occluders(&level, scene, report);
    check_flares(&level, scene, report);
    check_messages(&level, scene, report);
    check_pending_triggers(&level, scene, report);
    return true;
}
