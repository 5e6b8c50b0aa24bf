#include "data/import/quake/entities/triggers.h"

#include <string.h>

#include "data/import/quake/entities/monsters_and_items.h"
#include "data/import/quake/entities/mover_triggers.h"
#include "data/import/quake/entities/movers.h"
#include "data/import/quake/entities/spawn_points.h"

enum { NOT_TOUCHED = 1, COUNTS_SILENTLY = 1, PUSHES_ONCE = 1 }; /* spawnflags */
enum { ARRIVAL_HEIGHT = 27, ARRIVAL_SPEED = 300, SPEED_MOST = 2000, DEADLY = 100 };
enum { EXIT_REST = 3, NEVER = -1 }; /* seconds */
static const double PULSE_SECONDS = 0.2;

/* Adds a trigger that fills the entity's bounds. Without brushes, it can only be fired by name. */
static int add_volume_trigger(TargetGraph *graph, const SpawnedEntity *spawned, unsigned conditions,
                              double rest)
{
    bool has_volume = spawned->bounds.low.x <= spawned->bounds.high.x;
    return graph_add_trigger(graph, has_volume ? conditions : 0, NO_MOVER,
                             has_volume ? volume_of_bounds(spawned->bounds) : NULL, rest);
}

static void fire_targets(TargetGraph *graph, const Entity *entity, int trigger,
                         const char *default_message)
{
    const char *message = entity_text(entity, "message");
    graph_link(graph, trigger, TRIGGER_FIRE,
               graph_add_output(graph, entity, *message ? message : default_message, 0, 0));
}

static void connect_volume(TargetGraph *graph, const SpawnedEntity *spawned, double rest,
                           const char *message)
{
    const Entity *entity = spawned->entity;
    unsigned touch = entity_has_flag(entity, NOT_TOUCHED) ? 0 : CONDITION_TOUCH;
    unsigned conditions = entity_number(entity, "health", 0) > 0 ? CONDITION_AIM : touch;
    int volume_trigger = add_volume_trigger(graph, spawned, conditions, rest);
    bool has_angle = quake_setting(entity, "angle", 0) != 0 ||
                     point_length(entity_point(entity, "angles", (Point){0})) > 0;
    if (conditions == CONDITION_TOUCH && has_angle && fabs(quake_direction(entity).z) < 1)
        graph->scene->triggers[volume_trigger].facing = quake_direction(entity);
    graph_fire_on_name(graph, entity, volume_trigger);
    fire_targets(graph, entity, volume_trigger, message);
}

static void connect_once(TargetGraph *graph, const SpawnedEntity *spawned)
{
    connect_volume(graph, spawned, NEVER, "");
}

static void connect_multiple(TargetGraph *graph, const SpawnedEntity *spawned)
{
    connect_volume(graph, spawned, quake_setting(spawned->entity, "wait", PULSE_SECONDS), "");
}

static void connect_secret(TargetGraph *graph, const SpawnedEntity *spawned)
{
    connect_volume(graph, spawned, NEVER, "This is a secret place");
}

/* A trigger_onlyregistered's message is for the shareware game, and so is not shown. */
static void connect_registered(TargetGraph *graph, const SpawnedEntity *spawned)
{
    int volume_trigger = add_volume_trigger(graph, spawned, CONDITION_TOUCH, NEVER);
    graph_link(graph, volume_trigger, TRIGGER_FIRE,
               graph_add_output(graph, spawned->entity, "", 0, 0));
}

static void connect_relay(TargetGraph *graph, const SpawnedEntity *spawned)
{
    const Entity *entity = spawned->entity;
    graph_fire_on_name(graph, entity,
                       graph_add_output(graph, entity, entity_text(entity, "message"), 0, 0));
}

static void connect_counter(TargetGraph *graph, const SpawnedEntity *spawned)
{
    const Entity *entity = spawned->entity;
    int counter = graph_add_trigger(graph, 0, NO_MOVER, NULL, NEVER);
    double count = entity_truncate(entity, "count", quake_amount(entity, "count", 2));
    graph->scene->triggers[counter].count = (int)fmax(count - 1, 0);
    if (!entity_has_flag(entity, COUNTS_SILENTLY)) {
        int progress = graph_add_trigger(graph, 0, NO_MOVER, NULL, 0);
        graph_add_text_action(graph, progress, TRIGGER_SAY, "There are more to find");
        graph_fire_on_name(graph, entity, progress);
        graph_add_text_action(graph, counter, TRIGGER_SAY, "That was the last");
        graph_link(graph, counter, TRIGGER_DISARM, progress);
    }
    graph_fire_on_name(graph, entity, counter);
    fire_targets(graph, entity, counter, "");
}

/* A teleporter with a name works only for a moment, when that is fired. */
static void add_timer(TargetGraph *graph, const SpawnedEntity *spawned, int teleporter)
{
    const TargetName *name = graph_name(graph, spawned->entity, "targetname");
    int timer = graph_add_trigger(graph, 0, NO_MOVER, NULL, 0);
    graph->scene->triggers[teleporter].starts_disarmed = true;
    graph->scene->triggers[timer].delay = PULSE_SECONDS;
    graph_link(graph, timer, TRIGGER_DISARM, teleporter);
    bool works_by_use = name->fire_needs_combat || name->fire_trigger == NO_TRIGGER;
    int starter = add_volume_trigger(graph, spawned, works_by_use ? CONDITION_USE : 0, 0);
    graph_link(graph, starter, TRIGGER_ARM, teleporter);
    graph_link(graph, starter, TRIGGER_FIRE, timer);
    graph_fire_on_name(graph, spawned->entity, starter);
}

static void add_exit(TargetGraph *graph, int volume_trigger, const char *next)
{
    graph_add_action(graph, volume_trigger,
                     (SceneTriggerAction){TRIGGER_EXIT, .text = strdup(next)});
}

/* A teleporter that leads to a misc_teleporttrain kills Quake's last boss, and so ends the game. */
static void connect_teleporter(TargetGraph *graph, const SpawnedEntity *spawned)
{
    const Entity *destination = graph_name(graph, spawned->entity, "target")->first_entity;
    if (!*entity_text(spawned->entity, "target"))
        report_warning(graph->report, graph->scene->path, spawned->entity->line,
                       "a trigger_teleport has no target, so it does nothing");
    if (!destination)
        return;
    if (entity_is(destination, "classname", "misc_teleporttrain")) {
        add_exit(graph, add_volume_trigger(graph, spawned, CONDITION_TOUCH, EXIT_REST), "start");
        return;
    }
    SceneTriggerAction teleport = {.kind = TRIGGER_TELEPORT};
    teleport.vector = quake_eye_at(destination, &teleport.yaw);
    if (entity_is(destination, "classname", "info_teleport_destination"))
        teleport.vector.z += ARRIVAL_HEIGHT;
    if (!scene_bounds_fit(&(Bounds){teleport.vector, teleport.vector}))
        entity_warn(destination, "origin", "is more than %d units out, so it is moved in",
                    LEVEL_EXTENT);
    Point ahead = point_make(cos(teleport.yaw * M_PI / 180), sin(teleport.yaw * M_PI / 180), 0);
    int teleporter = add_volume_trigger(graph, spawned, CONDITION_TOUCH, 0);
    graph_add_action(graph, teleporter, teleport);
    graph_add_action(
        graph, teleporter,
        (SceneTriggerAction){TRIGGER_PUSH, .vector = point_scale(ahead, ARRIVAL_SPEED)});
    fire_targets(graph, spawned->entity, teleporter, "");
    if (*entity_text(spawned->entity, "targetname"))
        add_timer(graph, spawned, teleporter);
}

static void connect_push(TargetGraph *graph, const SpawnedEntity *spawned)
{
    const Entity *entity = spawned->entity;
    Point velocity =
        point_scale(quake_direction(entity), 10 * quake_setting(entity, "speed", 1000));
    Point allowed = point_clamp(velocity, SPEED_MOST);
    if (point_length(point_subtract(velocity, allowed)) >= 1 &&
        entity_number(entity, "speed", 0) != 0)
        entity_warn(entity, "speed",
                    "gives a push that is cut to the limit of %d units a second along each axis",
                    SPEED_MOST);
    int volume_trigger = add_volume_trigger(graph, spawned, CONDITION_TOUCH,
                                            entity_has_flag(entity, PUSHES_ONCE) ? NEVER : 0);
    graph_add_action(graph, volume_trigger, (SceneTriggerAction){TRIGGER_PUSH, .vector = allowed});
    const TargetName *name = graph_name(graph, entity, "targetname");
    if (name->kill_needs_combat)
        graph_link(graph, add_volume_trigger(graph, spawned, CONDITION_USE, NEVER), TRIGGER_FIRE,
                   name->kill_trigger);
}

/* A deadly trigger_hurt returns the player to the start, since a pit has no other way out. A named
 * one is skipped, as it may bar the way until a fight is won. */
static void connect_hurt(TargetGraph *graph, const SpawnedEntity *spawned)
{
    const Scene *scene = graph->scene;
    if (entity_number(spawned->entity, "dmg", 0) >= DEADLY &&
        !*entity_text(spawned->entity, "targetname"))
        graph_add_action(graph, add_volume_trigger(graph, spawned, CONDITION_TOUCH, 0),
                         (SceneTriggerAction){TRIGGER_TELEPORT, .vector = scene->start,
                                              .yaw = scene->start_yaw});
}

static void connect_ladder(TargetGraph *graph, const SpawnedEntity *spawned)
{
    graph_add_action(graph, add_volume_trigger(graph, spawned, CONDITION_TOUCH, 0),
                     (SceneTriggerAction){.kind = TRIGGER_CLIMB});
}

/* An exit without brushes is taken when it is fired. */
static void connect_exit(TargetGraph *graph, const SpawnedEntity *spawned)
{
    int volume_trigger = add_volume_trigger(graph, spawned, CONDITION_TOUCH, EXIT_REST);
    add_exit(graph, volume_trigger, entity_text(spawned->entity, "map"));
    if (!graph->scene->triggers[volume_trigger].conditions)
        graph_fire_on_name(graph, spawned->entity, volume_trigger);
    fire_targets(graph, spawned->entity, volume_trigger, "");
}

static void connect_lamp(TargetGraph *graph, const SpawnedEntity *spawned)
{
    TargetName *name = graph_name(graph, spawned->entity, "targetname");
    if (!name->switches_lamps)
        graph_add_text_action(graph, name->fire_trigger, TRIGGER_SWITCH, name->key);
    name->switches_lamps = true;
}

static void connect_entity(TargetGraph *graph, const SpawnedEntity *spawned)
{
    static const struct {
        const char *kind;
        void (*connect)(TargetGraph *graph, const SpawnedEntity *spawned);
    } KINDS[] = {
        {"trigger_once", connect_once},
        {"trigger_multiple", connect_multiple},
        {"trigger_secret", connect_secret},
        {"trigger_relay", connect_relay},
        {"trigger_counter", connect_counter},
        {"trigger_teleport", connect_teleporter},
        {"trigger_push", connect_push},
        {"trigger_hurt", connect_hurt},
        {"trigger_changelevel", connect_exit},
        {"trigger_onlyregistered", connect_registered},
        {"trigger_ladder", connect_ladder},
        {"func_ladder", connect_ladder},
        {"target_changelevel", connect_exit},
        {"monster_", quake_add_monster_triggers},
        {"item_", quake_add_item_triggers},
        {"weapon_", quake_add_item_triggers},
        {"light", connect_lamp},
    };
    int first = COUNT(graph->scene->triggers);
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++)
        if (entity_class_starts_with(spawned->entity, KINDS[i].kind))
            KINDS[i].connect(graph, spawned);
    int kill_trigger = graph_name(graph, spawned->entity, "targetname")->kill_trigger;
    for (int i = first; i < COUNT(graph->scene->triggers); i++)
        graph_link(graph, kill_trigger, TRIGGER_DISARM, i);
}

void quake_triggers_import(Scene *scene, const SpawnedEntity *spawned_entities, Report *report)
{
    TargetGraph graph = target_graph_create(scene, spawned_entities, report);
    quake_add_mover_triggers(&graph, spawned_entities);
    FOR_EACH (spawned, spawned_entities)
        connect_entity(&graph, spawned);
    target_graph_free(&graph);
}
