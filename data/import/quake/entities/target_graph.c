#include "data/import/quake/entities/target_graph.h"

#include <string.h>

/* Quake itself has only `target` and `killtarget`. Mods add the numbered keys. */
const char *const TARGET_KEYS[] = {"target", "target2", "target3", "target4", NULL};
const char *const KILLTARGET_KEYS[] = {"killtarget", "killtarget2", NULL};

int graph_add_trigger(TargetGraph *graph, unsigned conditions, int mover, Linear *volume,
                      double rest)
{
    arrput(graph->scene->triggers, ((SceneTrigger){conditions, mover, volume, .rest = rest}));
    return COUNT(graph->scene->triggers) - 1;
}

void graph_add_action(TargetGraph *graph, int trigger, SceneTriggerAction action)
{
    if (trigger != NO_TRIGGER)
        arrput(graph->scene->triggers[trigger].actions, action);
}

void graph_link(TargetGraph *graph, int trigger, TriggerActionKind kind, int subject)
{
    if (subject != NO_TRIGGER)
        graph_add_action(graph, trigger, (SceneTriggerAction){.kind = kind, .subject = subject});
}

void graph_add_text_action(TargetGraph *graph, int trigger, TriggerActionKind kind,
                           const char *text)
{
    if (trigger != NO_TRIGGER && *text)
        graph_add_action(graph, trigger,
                         (SceneTriggerAction){kind, .text = kind == TRIGGER_SAY
                                                                ? entity_unescape(text, '\n')
                                                                : strdup(text)});
}

TargetName *graph_name(TargetGraph *graph, const Entity *entity, const char *key)
{
    return shgetp(graph->names, entity_text(entity, key));
}

void graph_fire_on_name(TargetGraph *graph, const Entity *entity, int trigger)
{
    graph_link(graph, graph_name(graph, entity, "targetname")->fire_trigger, TRIGGER_FIRE, trigger);
}

bool graph_has_targets(TargetGraph *graph, const Entity *entity)
{
    for (const char *const *key = KILLTARGET_KEYS; *key; key++)
        if (graph_name(graph, entity, *key)->kill_trigger != NO_TRIGGER)
            return true;
    for (const char *const *key = TARGET_KEYS; *key; key++) {
        const TargetName *name = graph_name(graph, entity, *key);
        if (name->fire_trigger != NO_TRIGGER && name->has_listener)
            return true;
    }
    return false;
}

int graph_add_output(TargetGraph *graph, const Entity *entity, const char *message, double lag,
                     double rest)
{
    const char *command = entity_text(entity, "command");
    if (!graph_has_targets(graph, entity) && !*message && !*command)
        return NO_TRIGGER;
    int output = graph_add_trigger(graph, 0, NO_MOVER, NULL, rest);
    graph->scene->triggers[output].delay = lag + quake_amount(entity, "delay", 0);
    graph_add_text_action(graph, output, TRIGGER_SAY, message);
    graph_add_text_action(graph, output, TRIGGER_COMMAND, command);
    for (const char *const *key = KILLTARGET_KEYS; *key; key++)
        graph_link(graph, output, TRIGGER_FIRE, graph_name(graph, entity, *key)->kill_trigger);
    for (const char *const *key = TARGET_KEYS; *key; key++)
        graph_link(graph, output, TRIGGER_FIRE, graph_name(graph, entity, *key)->fire_trigger);
    return output;
}

/* Whether an entity's `target` is fired. Lamps, trains and path corners use it only to point at a
 * position. An info_notnull may be scripted to do anything. */
static bool can_fire(const Entity *entity)
{
    return entity_class_starts_with(entity, "info_notnull") ||
           (!entity_class_starts_with(entity, "light") &&
            !entity_class_starts_with(entity, "info_") &&
            !entity_class_starts_with(entity, "path_") &&
            !entity_class_starts_with(entity, "func_train"));
}

/* Whether the entity's class is one whose firing is supported. */
static bool fires_as_in_quake(const Entity *entity)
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

/* Whether an entity must be shot, killed or picked up before it fires, or waits for something
 * unknown. */
static bool needs_combat(TargetGraph *graph, const Entity *entity)
{
    if (!fires_as_in_quake(entity))
        return can_fire(entity);
    bool only_passes_on = entity_class_starts_with(entity, "trigger_relay") ||
                          entity_class_starts_with(entity, "trigger_counter");
    return entity_number(entity, "health", 0) > 0 ||
           (only_passes_on && graph_name(graph, entity, "targetname")->fire_trigger == NO_TRIGGER);
}

static TargetName *add_name(TargetGraph *graph, const char *text)
{
    if (shgeti(graph->names, text) < 0)
        shputs(graph->names, ((TargetName){text, .fire_trigger = NO_TRIGGER,
                                           .kill_trigger = NO_TRIGGER, .last_opener = NO_TRIGGER}));
    return shgetp(graph->names, text);
}

static void add_names(TargetGraph *graph, const Entity *entity)
{
    TargetName *name = add_name(graph, entity_text(entity, "targetname"));
    if (*name->key && !name->first_entity)
        name->first_entity = entity;
    name->has_listener |= *name->key && !entity_class_starts_with(entity, "path_");
    if (*name->key && fires_as_in_quake(entity))
        arrput(name->relays, entity);
    for (const char *const *key = TARGET_KEYS; *key; key++) {
        name = add_name(graph, entity_peek(entity, *key));
        if (*name->key && can_fire(entity) && name->fire_trigger == NO_TRIGGER)
            name->fire_trigger = graph_add_trigger(graph, 0, NO_MOVER, NULL, 0);
    }
    for (const char *const *key = KILLTARGET_KEYS; *key; key++) {
        name = add_name(graph, entity_peek(entity, *key));
        if (*name->key && name->kill_trigger == NO_TRIGGER)
            name->kill_trigger = graph_add_trigger(graph, 0, NO_MOVER, NULL, 0);
    }
}

/* Marks every name that `source` fires or kills, directly or through other entities, since a door
 * or a button on the way may be out of reach. */
static void mark_needs_combat(TargetGraph *graph, const Entity *source)
{
    const Entity **sources = NULL;
    arrput(sources, source);
    while (COUNT(sources)) {
        source = arrpop(sources);
        for (const char *const *key = KILLTARGET_KEYS; *key; key++) {
            TargetName *killed = shgetp(graph->names, entity_peek(source, *key));
            killed->kill_needs_combat = killed->kill_trigger != NO_TRIGGER;
        }
        for (const char *const *key = TARGET_KEYS; *key; key++) {
            TargetName *fired = shgetp(graph->names, entity_peek(source, *key));
            if (fired->fire_trigger == NO_TRIGGER || fired->fire_needs_combat)
                continue;
            fired->fire_needs_combat = true;
            FOR_EACH (relay, fired->relays)
                arrput(sources, *relay);
        }
    }
    arrfree(sources);
}

TargetGraph target_graph_create(Scene *scene, const SpawnedEntity *spawned_entities, Report *report)
{
    TargetGraph graph = {scene, report, .spawned_entities = spawned_entities};
    FOR_EACH (spawned, spawned_entities)
        add_names(&graph, spawned->entity);
    FOR_EACH (spawned, spawned_entities)
        if (needs_combat(&graph, spawned->entity))
            mark_needs_combat(&graph, spawned->entity);
    return graph;
}

void target_graph_free(TargetGraph *graph)
{
    for (int i = 0; i < shlen(graph->names); i++)
        arrfree(graph->names[i].relays);
    shfree(graph->names);
}
