#include "data/import/quake/entities/mover_triggers.h"

#include "data/import/quake/entities/movers.h"

enum {
    DOOR_UNLINKED = 4,
    DOOR_GOLD_KEY = 8,
    DOOR_SILVER_KEY = 16,
    DOOR_TOGGLES = 32
}; /* spawnflags */
enum { SECRET_STAYS_OPEN = 1, SECRET_ALWAYS_SHOT = 16, LIFT_STARTS_LOW_ONLY = 1 };
enum { NEAR_ACROSS = 60, NEAR_UPRIGHT = 8, LIFT_BORDER = 25 };
enum { MESSAGE_REST = 2, NEVER = -1 }; /* seconds */

static const char HINT[] = "Press use to open";

static SceneMover *mover_of(const Circuit *circuit, const Actor *actor)
{
    return &circuit->scene->movers[actor->mover];
}

static bool is_named(const Actor *actor)
{
    return *entity_text(actor->entity, "targetname");
}

static Name *name_of(Circuit *circuit, const Actor *actor)
{
    return circuit_name(circuit, actor->entity, "targetname");
}

static bool is_shot(const Actor *actor)
{
    return entity_number(actor->entity, "health", 0) > 0;
}

/* Takes it from where it starts to the other end, and back. */
static SceneTriggerAction trip_of(const Circuit *circuit, const Actor *actor, double speed,
                                  double wait)
{
    double start = mover_of(circuit, actor)->start;
    speed = fabs(quake_setting(actor->entity, "speed", speed));
    return (SceneTriggerAction){TRIGGER_MOVE,
                                actor->mover,
                                .goal = 1 - start,
                                .back = start,
                                .speed = entity_clamp(actor->entity, "speed", speed, 1, INT16_MAX),
                                .wait = quake_setting(actor->entity, "wait", wait)};
}

static double time_one_way(const Circuit *circuit, const SceneTriggerAction *trip)
{
    const SceneMover *mover = &circuit->scene->movers[trip->subject];
    double time = scene_mover_distance(mover, COUNT(mover->path_points)) / trip->speed;
    FOR_EACH (path_point, mover->path_points)
        time += path_point->pause;
    return time;
}

static double time_there_and_back(const Circuit *circuit, const SceneTriggerAction *trip)
{
    return trip->wait < 0 ? NEVER : 2 * time_one_way(circuit, trip) + trip->wait;
}

static void add_handle(Circuit *circuit, const Actor *actor, unsigned conditions, int fired)
{
    circuit_link(circuit, circuit_add(circuit, conditions, actor->mover, NULL, 0), TRIGGER_FIRE,
                 fired);
}

/* A door shows `message` when it is touched, until `opener` has opened it. */
static void add_sign(Circuit *circuit, const Actor *door, const char *message, int opener)
{
    if (!*message)
        return;
    int sign = circuit_add(circuit, CONDITION_TOUCH, door->mover, NULL, MESSAGE_REST);
    circuit_tell(circuit, sign, TRIGGER_SAY, message);
    circuit_link(circuit, opener, TRIGGER_DISARM, sign);
}

/* What any leaf of a door says goes for them all. */
typedef struct Lock {
    bool is_keyed, is_shot;
    bool is_remote; /* something else opens or removes it */
    bool is_stalled;
    const char *message;
} Lock;

static Lock lock_of(Circuit *circuit, const Actor *leaves)
{
    Lock lock = {.message = ""};
    FOR_EACH (leaf, leaves) {
        const Name *name = name_of(circuit, leaf);
        const char *message = entity_text(leaf->entity, "message");
        lock.is_keyed |=
            entity_has_flag(leaf->entity, DOOR_GOLD_KEY | DOOR_SILVER_KEY) ||
            (*message && is_named(leaf) && name->firer == NO_TRIGGER && name->killer == NO_TRIGGER);
        lock.is_shot |= is_shot(leaf);
        lock.is_remote |= name->firer != NO_TRIGGER || name->killer != NO_TRIGGER;
        lock.is_stalled |= name->firing_is_stalled;
        lock.message = *message ? message : lock.message;
    }
    if (!*lock.message && (lock.is_keyed || lock.is_stalled))
        lock.message = HINT;
    return lock;
}

static void add_doorstep(Circuit *circuit, const Actor *leaves, int opener, double rest)
{
    Bounds near = bounds_empty();
    Point margin = point_make(NEAR_ACROSS, NEAR_ACROSS, NEAR_UPRIGHT);
    FOR_EACH (leaf, leaves) {
        bounds_include(&near, point_subtract(leaf->bounds.low, margin));
        bounds_include(&near, point_add(leaf->bounds.high, margin));
    }
    int doorstep = circuit_add(circuit, CONDITION_TOUCH, NO_MOVER, volume_of_bounds(near), rest);
    circuit_link(circuit, doorstep, TRIGGER_FIRE, opener);
}

static void wire_door(Circuit *circuit, const Actor *leaves)
{
    Lock lock = lock_of(circuit, leaves);
    bool is_free = !lock.is_keyed && !lock.is_shot && !lock.is_remote;
    bool toggles = entity_has_flag(leaves->entity, DOOR_TOGGLES);
    int opener = circuit_add(circuit, 0, NO_MOVER, NULL, 0);
    double rest = 0;
    FOR_EACH (leaf, leaves) {
        SceneTriggerAction trip = trip_of(circuit, leaf, 100, 3);
        if (entity_has_flag(leaf->entity, DOOR_TOGGLES) && !toggles)
            entity_remark(
                leaf->entity, "spawnflags",
                "does not make it toggle, since the first of the doors that it touches does not");
        trip.kind = toggles ? TRIGGER_TOGGLE : TRIGGER_MOVE;
        trip.wait = lock.is_keyed ? NEVER : trip.wait;
        rest = time_there_and_back(circuit, &trip);
        circuit_do(circuit, opener, trip);
        circuit_link(circuit, opener, TRIGGER_FIRE,
                     circuit_add_output(circuit, leaf->entity, "", 0, rest));
        add_sign(circuit, leaf, is_free ? "" : lock.message, opener);
        if (is_free || lock.is_keyed || lock.is_shot)
            add_handle(circuit, leaf, lock.is_shot ? CONDITION_AIM : CONDITION_USE, opener);
        /* Each leaf may bear the name, and to toggle twice would be to stand still. */
        Name *name = name_of(circuit, leaf);
        if (name->last_opener != opener)
            circuit_listen(circuit, leaf->entity, opener);
        name->last_opener = opener;
    }
    if (is_free)
        add_doorstep(circuit, leaves, opener, toggles ? rest : 0);
}

static bool are_linked(const Actor *a, const Actor *b)
{
    return bounds_near(&a->bounds, &b->bounds, POLYGON_EPSILON) &&
           !entity_has_flag(b->entity, DOOR_UNLINKED);
}

/* Those that touch, directly or through others, are the leaves of one door. Empties `loose`. */
static void wire_doors(Circuit *circuit, Actor *loose)
{
    while (COUNT(loose)) {
        Actor *leaves = NULL;
        arrput(leaves, loose[0]);
        arrdel(loose, 0);
        for (int i = 0; i < COUNT(leaves) && !entity_has_flag(leaves[i].entity, DOOR_UNLINKED); i++)
            for (int j = COUNT(loose) - 1; j >= 0; j--)
                if (are_linked(&leaves[i], &loose[j])) {
                    arrput(leaves, loose[j]);
                    arrdel(loose, j);
                }
        wire_door(circuit, leaves);
        arrfree(leaves);
    }
}

/* Adds a trigger that makes the trip, and heeds nothing more until that is over. */
static int add_tripper(Circuit *circuit, const Actor *actor, unsigned conditions,
                       SceneTriggerAction trip)
{
    int tripper =
        circuit_add(circuit, conditions, actor->mover, NULL, time_there_and_back(circuit, &trip));
    circuit_do(circuit, tripper, trip);
    circuit_listen(circuit, actor->entity, tripper);
    return tripper;
}

static void wire_secret_door(Circuit *circuit, const Actor *door)
{
    SceneTriggerAction trip = trip_of(circuit, door, 50, 5);
    if (entity_has_flag(door->entity, SECRET_STAYS_OPEN))
        trip.wait = NEVER;
    bool yields = entity_has_flag(door->entity, SECRET_ALWAYS_SHOT) ||
                  name_of(circuit, door)->firer == NO_TRIGGER;
    int opener = add_tripper(circuit, door, yields ? CONDITION_AIM : 0, trip);
    circuit_link(circuit, opener, TRIGGER_FIRE,
                 circuit_add_output(circuit, door->entity, "", 0, 0));
    add_sign(circuit, door, entity_text(door->entity, "message"), opener);
}

static void wire_button(Circuit *circuit, const Actor *button)
{
    SceneTriggerAction trip = trip_of(circuit, button, 40, 1);
    int press = add_tripper(
        circuit, button, is_shot(button) ? CONDITION_AIM : CONDITION_TOUCH | CONDITION_USE, trip);
    circuit_link(circuit, press, TRIGGER_FIRE,
                 circuit_add_output(circuit, button->entity, entity_text(button->entity, "message"),
                                    time_one_way(circuit, &trip), 0));
}

/* The space over the middle of a lift, from where it is lowest. */
static Bounds shaft_of(const Actor *lift, double depth)
{
    Bounds shaft = lift->bounds;
    for (int i = 0; i < 2; i++) {
        double border = fmin(LIFT_BORDER, (shaft.high.axis[i] - shaft.low.axis[i]) / 2);
        shaft.low.axis[i] += border;
        shaft.high.axis[i] -= border;
    }
    shaft.low.z = shaft.high.z - depth;
    shaft.high.z =
        NEAR_UPRIGHT +
        (entity_has_flag(lift->entity, LIFT_STARTS_LOW_ONLY) ? shaft.low.z : shaft.high.z);
    return shaft;
}

/* One that something is aimed at stays up, and out of order, until then. */
static void wire_lift(Circuit *circuit, const Actor *lift)
{
    bool is_held = name_of(circuit, lift)->firer != NO_TRIGGER;
    SceneTriggerAction rise = trip_of(circuit, lift, 150, 3);
    Bounds shaft = shaft_of(lift, -mover_of(circuit, lift)->travel.z);
    int call = circuit_add(circuit, CONDITION_TOUCH, NO_MOVER, volume_of_bounds(shaft), 0);
    circuit_do(circuit, call, rise);
    if (!is_held)
        return;
    mover_of(circuit, lift)->start = 0;
    circuit->scene->triggers[call].starts_disarmed = true;
    SceneTriggerAction sink = {TRIGGER_MOVE, lift->mover, .goal = 1, .speed = rise.speed,
                               .wait = NEVER};
    circuit_link(circuit, add_tripper(circuit, lift, 0, sink), TRIGGER_ARM, call);
}

static void wire_train(Circuit *circuit, const Actor *train)
{
    SceneTriggerAction run = trip_of(circuit, train, 100, 0);
    run.wait = NEVER;
    run.kind = train->circles ? TRIGGER_CIRCLE : TRIGGER_MOVE;
    run.back = train->lap_start;
    /* A level stores no length above INT16_MAX, so a longer way is timed by a lower speed. */
    const SceneMover *mover = mover_of(circuit, train);
    double length = scene_mover_distance(mover, COUNT(mover->path_points));
    run.speed /= fmax(length / INT16_MAX, 1);
    if (run.speed < 1)
        report_warning(circuit->report, circuit->scene->path, train->entity->line,
                       "a func_train would take more than %d seconds, so it is sped up", INT16_MAX);
    if (!*entity_text(train->entity, "target"))
        report_warning(circuit->report, circuit->scene->path, train->entity->line,
                       "a func_train has no target, so it stands still");
    bool is_held = name_of(circuit, train)->firer != NO_TRIGGER;
    int starter = circuit_add(circuit, is_held ? 0 : CONDITION_START, NO_MOVER, NULL, 0);
    circuit_do(circuit, starter, run);
    circuit_listen(circuit, train->entity, starter);
}

/* To open is to show its other textures. */
static void wire_panel(Circuit *circuit, const Actor *panel)
{
    circuit_do(circuit, name_of(circuit, panel)->firer,
               (SceneTriggerAction){TRIGGER_TOGGLE, panel->mover, .goal = 1, .speed = INT16_MAX,
                                    .wait = NEVER});
}

/* A boss's gate, or a thing from another game: it may be meant to break, to turn or to go. */
static bool is_obstacle(const Circuit *circuit, const Actor *actor)
{
    return mover_of(circuit, actor)->kind != MOVER_DOOR &&
           !entity_is(actor->entity, "classname", "func_glass") &&
           !entity_is(actor->entity, "classname", "func_wall") &&
           !entity_is_kind(actor->entity, "func_illusionary");
}

/* There is no combat, so the use key stands in for whatever a mover waits for. */
static void wire_name(Circuit *circuit, const Actor *actor)
{
    const Name *name = name_of(circuit, actor);
    SceneTriggerAction removal = {.kind = TRIGGER_REMOVE, .subject = actor->mover};
    circuit_do(circuit, name->killer, removal);
    if (name->firing_is_stalled && mover_of(circuit, actor)->kind == MOVER_DOOR) {
        add_handle(circuit, actor, CONDITION_AIM, name->firer);
    } else if (name->killing_is_stalled) {
        add_handle(circuit, actor, CONDITION_USE, name->killer);
    } else if (is_obstacle(circuit, actor)) {
        int breaker = circuit_add(circuit, CONDITION_USE, actor->mover, NULL, NEVER);
        circuit_do(circuit, breaker, removal);
        circuit_link(circuit, breaker, TRIGGER_FIRE,
                     circuit_add_output(circuit, actor->entity, "", 0, 0));
    }
}

void quake_doors_wire(Circuit *circuit, const Actor *actors)
{
    Actor *doors = NULL;
    FOR_EACH (actor, actors) {
        if (actor->mover == NO_MOVER)
            continue;
        wire_name(circuit, actor);
        if (entity_is(actor->entity, "classname", "func_door"))
            arrput(doors, *actor);
        else if (entity_is(actor->entity, "classname", "func_door_secret"))
            wire_secret_door(circuit, actor);
        else if (entity_is(actor->entity, "classname", "func_button"))
            wire_button(circuit, actor);
        else if (entity_is(actor->entity, "classname", "func_plat"))
            wire_lift(circuit, actor);
        else if (entity_is(actor->entity, "classname", "func_train"))
            wire_train(circuit, actor);
        else if (mover_of(circuit, actor)->alternates)
            wire_panel(circuit, actor);
    }
    wire_doors(circuit, doors);
    arrfree(doors);
}
