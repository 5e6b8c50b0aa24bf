/* The graph of `target`, `killtarget` and `targetname` keys by which Quake's entities fire and
 * remove each other, as triggers of a scene. */
#pragma once

#include "data/import/quake/entities/movers.h"

enum { NO_TRIGGER = -1 };

/* The keys whose value is a `targetname` to fire, or to remove. Each list ends with NULL. */
extern const char *const TARGET_KEYS[], *const KILLTARGET_KEYS[];

/* One `targetname`, as an entry of an stb_ds map. */
typedef struct TargetName {
    const char *key;
    /* These fire or remove the entities with this name; NO_TRIGGER if nothing targets it. */
    int fire_trigger, kill_trigger;
    const Entity *first_entity; /* the first entity with this name, or NULL */
    const Entity **relays;      /* the entities with this name that fire targets in their turn */
    /* In Quake, firing or removing this name waits for a monster, an item or a shot. */
    bool fire_needs_combat, kill_needs_combat;
    bool has_listener; /* an entity other than a path corner has this name */
    bool switches_lamps;
    int last_opener; /* the trigger that opens the last door with this name, or NO_TRIGGER */
} TargetName;

typedef struct TargetGraph {
    Scene *scene;
    Report *report;
    const SpawnedEntity *spawned_entities;
    TargetName *names; /* an stb_ds map */
} TargetGraph;

TargetGraph target_graph_create(Scene *scene, const SpawnedEntity *spawned_entities,
                                Report *report);
void target_graph_free(TargetGraph *graph);

/* Looks up the name in one of an entity's keys. The empty name has no triggers. */
TargetName *graph_name(TargetGraph *graph, const Entity *entity, const char *key);

/* Adds a trigger that has no actions yet. It takes over `volume`, which may be NULL. */
int graph_add_trigger(TargetGraph *graph, unsigned conditions, int mover, Linear *volume,
                      double rest);

/* Each of these adds an action to `trigger`. It does nothing if `trigger` or `subject` is
 * NO_TRIGGER, or `text` is empty. */
void graph_add_action(TargetGraph *graph, int trigger, SceneTriggerAction action);
void graph_link(TargetGraph *graph, int trigger, TriggerActionKind kind, int subject);
void graph_add_text_action(TargetGraph *graph, int trigger, TriggerActionKind kind,
                           const char *text);

/* Makes `trigger` fire whenever the entity's `targetname` is fired. */
void graph_fire_on_name(TargetGraph *graph, const Entity *entity, int trigger);

/* Whether the entity has anything to fire or to remove. */
bool graph_has_targets(TargetGraph *graph, const Entity *entity);

/* Adds a trigger that waits for the entity's `delay` plus `lag` seconds, shows `message`, runs the
 * entity's `command`, and fires and removes its targets. Returns NO_TRIGGER if there is nothing to
 * do. */
int graph_add_output(TargetGraph *graph, const Entity *entity, const char *message, double lag,
                     double rest);
