#include "data/import/quake/entities/target_graph.h"

#include <string.h>

/* Quake has the first of each, and games made from it the rest. */
const char *const FIRING_KEYS[] = {"target", "target2", "target3", "target4", NULL};
const char *const KILLING_KEYS[] = {"killtarget", "killtarget2", NULL};

int circuit_add(Circuit *circuit, unsigned conditions, int mover, Linear *volume, double rest)
{
    arrput(circuit->scene->triggers, ((SceneTrigger){conditions, mover, volume, .rest = rest}));
    return COUNT(circuit->scene->triggers) - 1;
}

void circuit_do(Circuit *circuit, int trigger, SceneTriggerAction action)
{
    if (trigger != NO_TRIGGER)
        arrput(circuit->scene->triggers[trigger].actions, action);
}

void circuit_link(Circuit *circuit, int trigger, TriggerActionKind kind, int subject)
{
    if (subject != NO_TRIGGER)
        circuit_do(circuit, trigger, (SceneTriggerAction){.kind = kind, .subject = subject});
}

void circuit_tell(Circuit *circuit, int trigger, TriggerActionKind kind, const char *text)
{
    if (trigger != NO_TRIGGER && *text)
        circuit_do(circuit, trigger,
                   (SceneTriggerAction){kind, .text = kind == TRIGGER_SAY
                                                          ? entity_unfold(text, '\n')
                                                          : strdup(text)});
}

Name *circuit_name(Circuit *circuit, const Entity *entity, const char *key)
{
    return shgetp(circuit->names, entity_text(entity, key));
}

void circuit_listen(Circuit *circuit, const Entity *entity, int trigger)
{
    circuit_link(circuit, circuit_name(circuit, entity, "targetname")->firer, TRIGGER_FIRE,
                 trigger);
}

bool circuit_is_aimed(Circuit *circuit, const Entity *entity)
{
    for (const char *const *key = KILLING_KEYS; *key; key++)
        if (circuit_name(circuit, entity, *key)->killer != NO_TRIGGER)
            return true;
    for (const char *const *key = FIRING_KEYS; *key; key++) {
        const Name *name = circuit_name(circuit, entity, *key);
        if (name->firer != NO_TRIGGER && name->is_heard)
            return true;
    }
    return false;
}

int circuit_add_output(Circuit *circuit, const Entity *entity, const char *message, double lag,
                       double rest)
{
    const char *command = entity_text(entity, "command");
    if (!circuit_is_aimed(circuit, entity) && !*message && !*command)
        return NO_TRIGGER;
    int output = circuit_add(circuit, 0, NO_MOVER, NULL, rest);
    circuit->scene->triggers[output].delay = lag + quake_amount(entity, "delay", 0);
    circuit_tell(circuit, output, TRIGGER_SAY, message);
    circuit_tell(circuit, output, TRIGGER_COMMAND, command);
    for (const char *const *key = KILLING_KEYS; *key; key++)
        circuit_link(circuit, output, TRIGGER_FIRE, circuit_name(circuit, entity, *key)->killer);
    for (const char *const *key = FIRING_KEYS; *key; key++)
        circuit_link(circuit, output, TRIGGER_FIRE, circuit_name(circuit, entity, *key)->firer);
    return output;
}

/* Lamps, trains and their corners have a `target` only to point at a place. An info_notnull is
 * whatever its keys make of it. */
static bool can_fire(const Entity *entity)
{
    return entity_is_kind(entity, "info_notnull") ||
           (!entity_is_kind(entity, "light") && !entity_is_kind(entity, "info_") &&
            !entity_is_kind(entity, "path_") && !entity_is_kind(entity, "func_train"));
}

/* Whether it fires here as it does in Quake. */
static bool is_mechanism(const Entity *entity)
{
    static const char *const CLASSES[] = {
        "func_button",     "func_door",        "func_door_secret", "trigger_changelevel",
        "trigger_counter", "trigger_multiple", "trigger_once",     "trigger_onlyregistered",
        "trigger_relay",   "trigger_secret",   "trigger_teleport"};
    for (size_t i = 0; i < sizeof CLASSES / sizeof *CLASSES; i++)
        if (entity_is(entity, "classname", CLASSES[i]))
            return true;
    return false;
}

/* Whether it must be shot, slain or taken before it fires, or waits for something unknown. */
static bool is_stalled(Circuit *circuit, const Entity *entity)
{
    if (!is_mechanism(entity))
        return can_fire(entity);
    bool only_passes_on =
        entity_is_kind(entity, "trigger_relay") || entity_is_kind(entity, "trigger_counter");
    return entity_number(entity, "health", 0) > 0 ||
           (only_passes_on && circuit_name(circuit, entity, "targetname")->firer == NO_TRIGGER);
}

static Name *add_name(Circuit *circuit, const char *text)
{
    if (shgeti(circuit->names, text) < 0)
        shputs(circuit->names, ((Name){text, .firer = NO_TRIGGER, .killer = NO_TRIGGER,
                                       .last_opener = NO_TRIGGER}));
    return shgetp(circuit->names, text);
}

static void add_names(Circuit *circuit, const Entity *entity)
{
    Name *name = add_name(circuit, entity_text(entity, "targetname"));
    if (*name->key && !name->bearer)
        name->bearer = entity;
    name->is_heard |= *name->key && !entity_is_kind(entity, "path_");
    if (*name->key && is_mechanism(entity))
        arrput(name->relays, entity);
    for (const char *const *key = FIRING_KEYS; *key; key++) {
        name = add_name(circuit, entity_peek(entity, *key));
        if (*name->key && can_fire(entity) && name->firer == NO_TRIGGER)
            name->firer = circuit_add(circuit, 0, NO_MOVER, NULL, 0);
    }
    for (const char *const *key = KILLING_KEYS; *key; key++) {
        name = add_name(circuit, entity_peek(entity, *key));
        if (*name->key && name->killer == NO_TRIGGER)
            name->killer = circuit_add(circuit, 0, NO_MOVER, NULL, 0);
    }
}

/* Marks all that `source` would set going, however far down the line: a door or a button on the way
 * may be out of reach. */
static void mark_stalled(Circuit *circuit, const Entity *source)
{
    const Entity **sources = NULL;
    arrput(sources, source);
    while (COUNT(sources)) {
        source = arrpop(sources);
        for (const char *const *key = KILLING_KEYS; *key; key++) {
            Name *killed = shgetp(circuit->names, entity_peek(source, *key));
            killed->killing_is_stalled = killed->killer != NO_TRIGGER;
        }
        for (const char *const *key = FIRING_KEYS; *key; key++) {
            Name *fired = shgetp(circuit->names, entity_peek(source, *key));
            if (fired->firer == NO_TRIGGER || fired->firing_is_stalled)
                continue;
            fired->firing_is_stalled = true;
            FOR_EACH (relay, fired->relays)
                arrput(sources, *relay);
        }
    }
    arrfree(sources);
}

Circuit circuit_create(Scene *scene, const Actor *actors, Report *report)
{
    Circuit circuit = {scene, report, .actors = actors};
    FOR_EACH (actor, actors)
        add_names(&circuit, actor->entity);
    FOR_EACH (actor, actors)
        if (is_stalled(&circuit, actor->entity))
            mark_stalled(&circuit, actor->entity);
    return circuit;
}

void circuit_free(Circuit *circuit)
{
    for (int i = 0; i < shlen(circuit->names); i++)
        arrfree(circuit->names[i].relays);
    shfree(circuit->names);
}
