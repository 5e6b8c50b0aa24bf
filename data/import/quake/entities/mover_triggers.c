#include "data/import/quake/entities/mover_triggers.h"

#include "data/import/quake/entities/movers.h"

enum {
    DOOR_UNLINKED = 4,
    DOOR_GOLD_KEY = 8,
    DOOR_SILVER_KEY = 16,
    DOOR_TOGGLES = 32
}; /* spawnflags */
enum { SECRET_STAYS_OPEN = 1, SECRET_ALWAYS_SHOT = 16, LIFT_STARTS_LOW_ONLY = 1 };
enum { TRIGGER_MARGIN_XY = 60, TRIGGER_MARGIN_Z = 8, LIFT_BORDER = 25 };
enum { MESSAGE_REST = 2, NEVER = -1 }; /* seconds */

static const char HINT[] = "Press use to open";

static SceneMover *mover_of(const TargetGraph *graph, const SpawnedEntity *spawned)
{
    return &graph->scene->movers[spawned->mover];
}

static bool is_named(const SpawnedEntity *spawned)
{
    return *entity_text(spawned->entity, "targetname");
}

static TargetName *name_of(TargetGraph *graph, const SpawnedEntity *spawned)
{
    return graph_name(graph, spawned->entity, "targetname");
}

static bool is_shot(const SpawnedEntity *spawned)
{
    return entity_number(spawned->entity, "health", 0) > 0;
}

/* The action that takes a mover from its start to its other end, and back. `speed` and `wait` are
 * the defaults for those keys. */
static SceneTriggerAction move_action(const TargetGraph *graph, const SpawnedEntity *spawned,
                                      double speed, double wait)
{
    double start = mover_of(graph, spawned)->start;
    speed = fabs(quake_setting(spawned->entity, "speed", speed));
    return (SceneTriggerAction){TRIGGER_MOVE,
                                spawned->mover,
                                .goal = 1 - start,
                                .back = start,
                                .speed =
                                    entity_clamp(spawned->entity, "speed", speed, 1, INT16_MAX),
                                .wait = quake_setting(spawned->entity, "wait", wait)};
}

static double time_one_way(const TargetGraph *graph, const SceneTriggerAction *move)
{
    const SceneMover *mover = &graph->scene->movers[move->subject];
    double time = scene_mover_distance(mover, COUNT(mover->path_points)) / move->speed;
    FOR_EACH (path_point, mover->path_points)
        time += path_point->pause;
    return time;
}

static double time_there_and_back(const TargetGraph *graph, const SceneTriggerAction *move)
{
    return move->wait < 0 ? NEVER : 2 * time_one_way(graph, move) + move->wait;
}

static void add_use_trigger(TargetGraph *graph, const SpawnedEntity *spawned, unsigned conditions,
                            int fired)
{
    graph_link(graph, graph_add_trigger(graph, conditions, spawned->mover, NULL, 0), TRIGGER_FIRE,
               fired);
}

/* A door shows `message` when it is touched, until `opener` has opened it. */
static void add_touch_message(TargetGraph *graph, const SpawnedEntity *door, const char *message,
                              int opener)
{
    if (!*message)
        return;
    int sign = graph_add_trigger(graph, CONDITION_TOUCH, door->mover, NULL, MESSAGE_REST);
    graph_add_text_action(graph, sign, TRIGGER_SAY, message);
    graph_link(graph, opener, TRIGGER_DISARM, sign);
}

/* What keeps a door shut. The keys of any of its panels count for them all. */
typedef struct DoorLock {
    bool is_keyed, is_shot;
    bool is_remote; /* another entity opens or removes it */
    bool needs_combat;
    const char *message;
} DoorLock;

static DoorLock lock_of(TargetGraph *graph, const SpawnedEntity *panels)
{
    DoorLock lock = {.message = ""};
    FOR_EACH (panel, panels) {
        const TargetName *name = name_of(graph, panel);
        const char *message = entity_text(panel->entity, "message");
        lock.is_keyed |= entity_has_flag(panel->entity, DOOR_GOLD_KEY | DOOR_SILVER_KEY) ||
                         (*message && is_named(panel) && name->fire_trigger == NO_TRIGGER &&
                          name->kill_trigger == NO_TRIGGER);
        lock.is_shot |= is_shot(panel);
        lock.is_remote |= name->fire_trigger != NO_TRIGGER || name->kill_trigger != NO_TRIGGER;
        lock.needs_combat |= name->fire_needs_combat;
        lock.message = *message ? message : lock.message;
    }
    if (!*lock.message && (lock.is_keyed || lock.needs_combat))
        lock.message = HINT;
    return lock;
}

static void add_proximity_trigger(TargetGraph *graph, const SpawnedEntity *panels, int opener,
                                  double rest)
{
    Bounds near = bounds_empty();
    Point margin = point_make(TRIGGER_MARGIN_XY, TRIGGER_MARGIN_XY, TRIGGER_MARGIN_Z);
    FOR_EACH (panel, panels) {
        bounds_include(&near, point_subtract(panel->bounds.low, margin));
        bounds_include(&near, point_add(panel->bounds.high, margin));
    }
    int trigger = graph_add_trigger(graph, CONDITION_TOUCH, NO_MOVER, volume_of_bounds(near), rest);
    graph_link(graph, trigger, TRIGGER_FIRE, opener);
}

static void connect_door(TargetGraph *graph, const SpawnedEntity *panels)
{
    DoorLock lock = lock_of(graph, panels);
    bool is_free = !lock.is_keyed && !lock.is_shot && !lock.is_remote;
    bool toggles = entity_has_flag(panels->entity, DOOR_TOGGLES);
    int opener = graph_add_trigger(graph, 0, NO_MOVER, NULL, 0);
    double rest = 0;
    FOR_EACH (panel, panels) {
        SceneTriggerAction move = move_action(graph, panel, 100, 3);
        if (entity_has_flag(panel->entity, DOOR_TOGGLES) && !toggles)
            entity_warn(
                panel->entity, "spawnflags",
                "does not make it toggle, since the first of the doors that it touches does not");
        move.kind = toggles ? TRIGGER_TOGGLE : TRIGGER_MOVE;
        move.wait = lock.is_keyed ? NEVER : move.wait;
        rest = time_there_and_back(graph, &move);
        graph_add_action(graph, opener, move);
        graph_link(graph, opener, TRIGGER_FIRE,
                   graph_add_output(graph, panel->entity, "", 0, rest));
        add_touch_message(graph, panel, is_free ? "" : lock.message, opener);
        if (is_free || lock.is_keyed || lock.is_shot)
            add_use_trigger(graph, panel, lock.is_shot ? CONDITION_AIM : CONDITION_USE, opener);
        /* Several panels may have the same name, and toggling twice would cancel out. */
        TargetName *name = name_of(graph, panel);
        if (name->last_opener != opener)
            graph_fire_on_name(graph, panel->entity, opener);
        name->last_opener = opener;
    }
    if (is_free)
        add_proximity_trigger(graph, panels, opener, toggles ? rest : 0);
}

static bool are_linked(const SpawnedEntity *a, const SpawnedEntity *b)
{
    return bounds_near(&a->bounds, &b->bounds, POLYGON_EPSILON) &&
           !entity_has_flag(b->entity, DOOR_UNLINKED);
}

/* Groups the func_door entities that touch, directly or through others, as the panels of one door.
 * Empties `remaining`. */
static void connect_doors(TargetGraph *graph, SpawnedEntity *remaining)
{
    while (COUNT(remaining)) {
        SpawnedEntity *panels = NULL;
        arrput(panels, remaining[0]);
        arrdel(remaining, 0);
        for (int i = 0; i < COUNT(panels) && !entity_has_flag(panels[i].entity, DOOR_UNLINKED); i++)
            for (int j = COUNT(remaining) - 1; j >= 0; j--)
                if (are_linked(&panels[i], &remaining[j])) {
                    arrput(panels, remaining[j]);
                    arrdel(remaining, j);
                }
        connect_door(graph, panels);
        arrfree(panels);
    }
}

/* Adds a trigger that starts `move`, and cannot fire again until the mover is back. */
static int add_move_trigger(TargetGraph *graph, const SpawnedEntity *spawned, unsigned conditions,
                            SceneTriggerAction move)
{
    int trigger = graph_add_trigger(graph, conditions, spawned->mover, NULL,
                                    time_there_and_back(graph, &move));
    graph_add_action(graph, trigger, move);
    graph_fire_on_name(graph, spawned->entity, trigger);
    return trigger;
}

static void connect_secret_door(TargetGraph *graph, const SpawnedEntity *door)
{
    SceneTriggerAction move = move_action(graph, door, 50, 5);
    if (entity_has_flag(door->entity, SECRET_STAYS_OPEN))
        move.wait = NEVER;
    bool opens_by_use = entity_has_flag(door->entity, SECRET_ALWAYS_SHOT) ||
                        name_of(graph, door)->fire_trigger == NO_TRIGGER;
    int opener = add_move_trigger(graph, door, opens_by_use ? CONDITION_AIM : 0, move);
    graph_link(graph, opener, TRIGGER_FIRE, graph_add_output(graph, door->entity, "", 0, 0));
    add_touch_message(graph, door, entity_text(door->entity, "message"), opener);
}

static void connect_button(TargetGraph *graph, const SpawnedEntity *button)
{
    SceneTriggerAction move = move_action(graph, button, 40, 1);
    int press = add_move_trigger(
        graph, button, is_shot(button) ? CONDITION_AIM : CONDITION_TOUCH | CONDITION_USE, move);
    graph_link(graph, press, TRIGGER_FIRE,
               graph_add_output(graph, button->entity, entity_text(button->entity, "message"),
                                time_one_way(graph, &move), 0));
}

/* A lift's trigger volume: the space over its middle, from its lowest position up. */
static Bounds shaft_of(const SpawnedEntity *lift, double depth)
{
    Bounds shaft = lift->bounds;
    for (int i = 0; i < 2; i++) {
        double border = fmin(LIFT_BORDER, (shaft.high.axis[i] - shaft.low.axis[i]) / 2);
        shaft.low.axis[i] += border;
        shaft.high.axis[i] -= border;
    }
    shaft.low.z = shaft.high.z - depth;
    shaft.high.z =
        TRIGGER_MARGIN_Z +
        (entity_has_flag(lift->entity, LIFT_STARTS_LOW_ONLY) ? shaft.low.z : shaft.high.z);
    return shaft;
}

/* A lift that is another entity's target stays at the top, and does not work, until it is fired. */
static void connect_lift(TargetGraph *graph, const SpawnedEntity *lift)
{
    bool is_held = name_of(graph, lift)->fire_trigger != NO_TRIGGER;
    SceneTriggerAction rise = move_action(graph, lift, 150, 3);
    Bounds shaft = shaft_of(lift, -mover_of(graph, lift)->travel.z);
    int call = graph_add_trigger(graph, CONDITION_TOUCH, NO_MOVER, volume_of_bounds(shaft), 0);
    graph_add_action(graph, call, rise);
    if (!is_held)
        return;
    mover_of(graph, lift)->start = 0;
    graph->scene->triggers[call].starts_disarmed = true;
    SceneTriggerAction sink = {TRIGGER_MOVE, lift->mover, .goal = 1, .speed = rise.speed,
                               .wait = NEVER};
    graph_link(graph, add_move_trigger(graph, lift, 0, sink), TRIGGER_ARM, call);
}

static void connect_train(TargetGraph *graph, const SpawnedEntity *train)
{
    SceneTriggerAction run = move_action(graph, train, 100, 0);
    run.wait = NEVER;
    run.kind = train->loops ? TRIGGER_CIRCLE : TRIGGER_MOVE;
    run.back = train->loop_start;
    /* A level stores no path length above INT16_MAX, so a longer path is timed by a lower speed. */
    const SceneMover *mover = mover_of(graph, train);
    double length = scene_mover_distance(mover, COUNT(mover->path_points));
    run.speed /= fmax(length / INT16_MAX, 1);
    if (run.speed < 1)
        report_warning(graph->report, graph->scene->path, train->entity->line,
                       "a func_train would take more than %d seconds, so it is sped up", INT16_MAX);
    if (!*entity_text(train->entity, "target"))
        report_warning(graph->report, graph->scene->path, train->entity->line,
                       "a func_train has no target, so it stands still");
    bool is_held = name_of(graph, train)->fire_trigger != NO_TRIGGER;
    int starter = graph_add_trigger(graph, is_held ? 0 : CONDITION_START, NO_MOVER, NULL, 0);
    graph_add_action(graph, starter, run);
    graph_fire_on_name(graph, train->entity, starter);
}

/* A named func_wall shows its alternate textures while its mover is open. */
static void connect_toggle_wall(TargetGraph *graph, const SpawnedEntity *panel)
{
    graph_add_action(graph, name_of(graph, panel)->fire_trigger,
                     (SceneTriggerAction){TRIGGER_TOGGLE, panel->mover, .goal = 1,
                                          .speed = INT16_MAX, .wait = NEVER});
}

/* Whether a still mover is a boss's gate or an unknown class. In its own game it may break, turn or
 * vanish, so the use key removes it. */
static bool is_obstacle(const TargetGraph *graph, const SpawnedEntity *spawned)
{
    return mover_of(graph, spawned)->kind != MOVER_SLIDING &&
           !entity_is(spawned->entity, "classname", "func_glass") &&
           !entity_is(spawned->entity, "classname", "func_wall") &&
           !entity_class_starts_with(spawned->entity, "func_illusionary");
}

/* Lets a killtarget remove the mover. There is no combat, so the use key stands in for any that the
 * mover waits for. */
static void connect_targetname(TargetGraph *graph, const SpawnedEntity *spawned)
{
    const TargetName *name = name_of(graph, spawned);
    SceneTriggerAction removal = {.kind = TRIGGER_REMOVE, .subject = spawned->mover};
    graph_add_action(graph, name->kill_trigger, removal);
    if (name->fire_needs_combat && mover_of(graph, spawned)->kind == MOVER_SLIDING) {
        add_use_trigger(graph, spawned, CONDITION_AIM, name->fire_trigger);
    } else if (name->kill_needs_combat) {
        add_use_trigger(graph, spawned, CONDITION_USE, name->kill_trigger);
    } else if (is_obstacle(graph, spawned)) {
        int breaker = graph_add_trigger(graph, CONDITION_USE, spawned->mover, NULL, NEVER);
        graph_add_action(graph, breaker, removal);
        graph_link(graph, breaker, TRIGGER_FIRE,
                   graph_add_output(graph, spawned->entity, "", 0, 0));
    }
}

void quake_add_mover_triggers(TargetGraph *graph, const SpawnedEntity *spawned_entities)
{
    SpawnedEntity *doors = NULL;
    FOR_EACH (spawned, spawned_entities) {
        if (spawned->mover == NO_MOVER)
            continue;
        connect_targetname(graph, spawned);
        if (entity_is(spawned->entity, "classname", "func_door"))
            arrput(doors, *spawned);
        else if (entity_is(spawned->entity, "classname", "func_door_secret"))
            connect_secret_door(graph, spawned);
        else if (entity_is(spawned->entity, "classname", "func_button"))
            connect_button(graph, spawned);
        else if (entity_is(spawned->entity, "classname", "func_plat"))
            connect_lift(graph, spawned);
        else if (entity_is(spawned->entity, "classname", "func_train"))
            connect_train(graph, spawned);
        else if (mover_of(graph, spawned)->alternates)
            connect_toggle_wall(graph, spawned);
    }
    connect_doors(graph, doors);
    arrfree(doors);
}
