#include "data/import/quake/entities/triggers.h"

#include <string.h>

#include "data/import/quake/entities/monsters_and_items.h"
#include "data/import/quake/entities/mover_triggers.h"
#include "data/import/quake/entities/movers.h"
#include "data/import/quake/entities/spawn_points.h"

enum { NOT_TOUCHED = 1, COUNTS_SILENTLY = 1, PUSHES_ONCE = 1 }; /* spawnflags */
enum { ARRIVAL_HEIGHT = 27, ARRIVAL_SPEED = 300, SPEED_MOST = 2000, DEADLY = 100 };
enum { EXIT_REST = 3, NEVER = -1 }; /* seconds */
static const double BRIEFLY = 0.2;

/* An entity without brushes can only be fired. */
static int add_zone(Circuit *circuit, const Actor *actor, unsigned conditions, double rest)
{
    bool has_room = actor->bounds.low.x <= actor->bounds.high.x;
    return circuit_add(circuit, has_room ? conditions : 0, NO_MOVER,
                       has_room ? volume_of_bounds(actor->bounds) : NULL, rest);
}

static void pass_on(Circuit *circuit, const Entity *entity, int trigger, const char *usual_message)
{
    const char *message = entity_text(entity, "message");
    circuit_link(circuit, trigger, TRIGGER_FIRE,
                 circuit_add_output(circuit, entity, *message ? message : usual_message, 0, 0));
}

static void wire_zone(Circuit *circuit, const Actor *actor, double rest, const char *message)
{
    const Entity *entity = actor->entity;
    unsigned touch = entity_has_flag(entity, NOT_TOUCHED) ? 0 : CONDITION_TOUCH;
    unsigned conditions = entity_number(entity, "health", 0) > 0 ? CONDITION_AIM : touch;
    int zone = add_zone(circuit, actor, conditions, rest);
    bool has_angle = quake_setting(entity, "angle", 0) != 0 ||
                     point_length(entity_point(entity, "angles", (Point){0})) > 0;
    if (conditions == CONDITION_TOUCH && has_angle && fabs(quake_direction(entity).z) < 1)
        circuit->scene->triggers[zone].facing = quake_direction(entity);
    circuit_listen(circuit, entity, zone);
    pass_on(circuit, entity, zone, message);
}

static void wire_once(Circuit *circuit, const Actor *actor)
{
    wire_zone(circuit, actor, NEVER, "");
}

static void wire_multiple(Circuit *circuit, const Actor *actor)
{
    wire_zone(circuit, actor, quake_setting(actor->entity, "wait", BRIEFLY), "");
}

static void wire_secret(Circuit *circuit, const Actor *actor)
{
    wire_zone(circuit, actor, NEVER, "This is a secret place");
}

/* Its message is for those who have not bought the whole game. */
static void wire_registered(Circuit *circuit, const Actor *actor)
{
    int zone = add_zone(circuit, actor, CONDITION_TOUCH, NEVER);
    circuit_link(circuit, zone, TRIGGER_FIRE, circuit_add_output(circuit, actor->entity, "", 0, 0));
}

static void wire_relay(Circuit *circuit, const Actor *actor)
{
    const Entity *entity = actor->entity;
    circuit_listen(circuit, entity,
                   circuit_add_output(circuit, entity, entity_text(entity, "message"), 0, 0));
}

static void wire_counter(Circuit *circuit, const Actor *actor)
{
    const Entity *entity = actor->entity;
    int counter = circuit_add(circuit, 0, NO_MOVER, NULL, NEVER);
    double count = entity_truncate(entity, "count", quake_amount(entity, "count", 2));
    circuit->scene->triggers[counter].count = (int)fmax(count - 1, 0);
    if (!entity_has_flag(entity, COUNTS_SILENTLY)) {
        int progress = circuit_add(circuit, 0, NO_MOVER, NULL, 0);
        circuit_tell(circuit, progress, TRIGGER_SAY, "There are more to find");
        circuit_listen(circuit, entity, progress);
        circuit_tell(circuit, counter, TRIGGER_SAY, "That was the last");
        circuit_link(circuit, counter, TRIGGER_DISARM, progress);
    }
    circuit_listen(circuit, entity, counter);
    pass_on(circuit, entity, counter, "");
}

/* A teleporter with a name works only for a moment, when that is fired. */
static void add_timer(Circuit *circuit, const Actor *actor, int teleporter)
{
    const Name *name = circuit_name(circuit, actor->entity, "targetname");
    int timer = circuit_add(circuit, 0, NO_MOVER, NULL, 0);
    circuit->scene->triggers[teleporter].starts_disarmed = true;
    circuit->scene->triggers[timer].delay = BRIEFLY;
    circuit_link(circuit, timer, TRIGGER_DISARM, teleporter);
    bool yields = name->firing_is_stalled || name->firer == NO_TRIGGER;
    int starter = add_zone(circuit, actor, yields ? CONDITION_USE : 0, 0);
    circuit_link(circuit, starter, TRIGGER_ARM, teleporter);
    circuit_link(circuit, starter, TRIGGER_FIRE, timer);
    circuit_listen(circuit, actor->entity, starter);
}

static void add_exit(Circuit *circuit, int zone, const char *next)
{
    circuit_do(circuit, zone, (SceneTriggerAction){TRIGGER_EXIT, .text = strdup(next)});
}

/* One that leads to a misc_teleporttrain kills the last monster, and so ends the game. */
static void wire_teleporter(Circuit *circuit, const Actor *actor)
{
    const Entity *destination = circuit_name(circuit, actor->entity, "target")->bearer;
    if (!*entity_text(actor->entity, "target"))
        report_warning(circuit->report, circuit->scene->path, actor->entity->line,
                       "a trigger_teleport has no target, so it does nothing");
    if (!destination)
        return;
    if (entity_is(destination, "classname", "misc_teleporttrain")) {
        add_exit(circuit, add_zone(circuit, actor, CONDITION_TOUCH, EXIT_REST), "start");
        return;
    }
    SceneTriggerAction leap = {.kind = TRIGGER_TELEPORT};
    leap.vector = quake_eye_at(destination, &leap.yaw);
    if (entity_is(destination, "classname", "info_teleport_destination"))
        leap.vector.z += ARRIVAL_HEIGHT;
    if (!scene_bounds_fit(&(Bounds){leap.vector, leap.vector}))
        entity_remark(destination, "origin", "is more than %d units out, so it is moved in",
                      LEVEL_EXTENT);
    Point ahead = point_make(cos(leap.yaw * M_PI / 180), sin(leap.yaw * M_PI / 180), 0);
    int teleporter = add_zone(circuit, actor, CONDITION_TOUCH, 0);
    circuit_do(circuit, teleporter, leap);
    circuit_do(circuit, teleporter,
               (SceneTriggerAction){TRIGGER_PUSH, .vector = point_scale(ahead, ARRIVAL_SPEED)});
    pass_on(circuit, actor->entity, teleporter, "");
    if (*entity_text(actor->entity, "targetname"))
        add_timer(circuit, actor, teleporter);
}

static void wire_push(Circuit *circuit, const Actor *actor)
{
    const Entity *entity = actor->entity;
    Point velocity =
        point_scale(quake_direction(entity), 10 * quake_setting(entity, "speed", 1000));
    Point allowed = point_clamp(velocity, SPEED_MOST);
    if (point_length(point_subtract(velocity, allowed)) >= 1 &&
        entity_number(entity, "speed", 0) != 0)
        entity_remark(entity, "speed",
                      "gives a push that is cut to the limit of %d units a second along each axis",
                      SPEED_MOST);
    int zone =
        add_zone(circuit, actor, CONDITION_TOUCH, entity_has_flag(entity, PUSHES_ONCE) ? NEVER : 0);
    circuit_do(circuit, zone, (SceneTriggerAction){TRIGGER_PUSH, .vector = allowed});
    const Name *name = circuit_name(circuit, entity, "targetname");
    if (name->killing_is_stalled)
        circuit_link(circuit, add_zone(circuit, actor, CONDITION_USE, NEVER), TRIGGER_FIRE,
                     name->killer);
}

/* A deadly pit has no other way out. One with a name may bar the way until a fight is won. */
static void wire_hurt(Circuit *circuit, const Actor *actor)
{
    const Scene *scene = circuit->scene;
    if (entity_number(actor->entity, "dmg", 0) >= DEADLY &&
        !*entity_text(actor->entity, "targetname"))
        circuit_do(circuit, add_zone(circuit, actor, CONDITION_TOUCH, 0),
                   (SceneTriggerAction){TRIGGER_TELEPORT, .vector = scene->start,
                                        .yaw = scene->start_yaw});
}

static void wire_ladder(Circuit *circuit, const Actor *actor)
{
    circuit_do(circuit, add_zone(circuit, actor, CONDITION_TOUCH, 0),
               (SceneTriggerAction){.kind = TRIGGER_CLIMB});
}

/* One that cannot be touched is taken when it is fired. */
static void wire_exit(Circuit *circuit, const Actor *actor)
{
    int zone = add_zone(circuit, actor, CONDITION_TOUCH, EXIT_REST);
    add_exit(circuit, zone, entity_text(actor->entity, "map"));
    if (!circuit->scene->triggers[zone].conditions)
        circuit_listen(circuit, actor->entity, zone);
    pass_on(circuit, actor->entity, zone, "");
}

static void wire_lamp(Circuit *circuit, const Actor *actor)
{
    Name *name = circuit_name(circuit, actor->entity, "targetname");
    if (!name->switches_lamps)
        circuit_tell(circuit, name->firer, TRIGGER_SWITCH, name->key);
    name->switches_lamps = true;
}

static void wire_actor(Circuit *circuit, const Actor *actor)
{
    static const struct {
        const char *kind;
        void (*wire)(Circuit *circuit, const Actor *actor);
    } KINDS[] = {
        {"trigger_once", wire_once},
        {"trigger_multiple", wire_multiple},
        {"trigger_secret", wire_secret},
        {"trigger_relay", wire_relay},
        {"trigger_counter", wire_counter},
        {"trigger_teleport", wire_teleporter},
        {"trigger_push", wire_push},
        {"trigger_hurt", wire_hurt},
        {"trigger_changelevel", wire_exit},
        {"trigger_onlyregistered", wire_registered},
        {"trigger_ladder", wire_ladder},
        {"func_ladder", wire_ladder},
        {"target_changelevel", wire_exit},
        {"monster_", quake_wire_monster},
        {"item_", quake_wire_item},
        {"weapon_", quake_wire_item},
        {"light", wire_lamp},
    };
    int first = COUNT(circuit->scene->triggers);
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++)
        if (entity_is_kind(actor->entity, KINDS[i].kind))
            KINDS[i].wire(circuit, actor);
    int killer = circuit_name(circuit, actor->entity, "targetname")->killer;
    for (int i = first; i < COUNT(circuit->scene->triggers); i++)
        circuit_link(circuit, killer, TRIGGER_DISARM, i);
}

void quake_triggers_import(Scene *scene, const Actor *actors, Report *report)
{
    Circuit circuit = circuit_create(scene, actors, report);
    quake_doors_wire(&circuit, actors);
    FOR_EACH (actor, actors)
        wire_actor(&circuit, actor);
    circuit_free(&circuit);
}
