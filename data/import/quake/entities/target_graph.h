/* The names by which Quake's entities fire and kill each other, as triggers of a scene. */
#pragma once

#include "data/import/quake/entities/movers.h"

enum { NO_TRIGGER = -1 };

/* The keys that aim an entity at a `targetname`. Each list ends with NULL. */
extern const char *const TARGET_KEYS[], *const KILLTARGET_KEYS[];

/* What a `targetname` stands for. */
typedef struct TargetName {
    const char *key;
    int fire_trigger, kill_trigger; /* triggers that pass it on to its bearers; NO_TRIGGER if none
                                       is aimed at it */
    const Entity *first_entity;     /* the first, or NULL */
    const Entity **relays;          /* the bearers that pass it on */
    bool fire_needs_combat, kill_needs_combat; /* it waits for a monster, an item or a shot */
    bool has_listener;                         /* it is borne by more than the corners of a path */
    bool switches_lamps;
    int last_opener; /* the trigger of the last door to bear it, or NO_TRIGGER */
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

/* The name in one of an entity's keys. Nothing is aimed at the empty one. */
TargetName *graph_name(TargetGraph *graph, const Entity *entity, const char *key);

/* Adds a trigger that has no actions yet. It takes over `volume`, which may be NULL. */
int graph_add_trigger(TargetGraph *graph, unsigned conditions, int mover, Linear *volume,
                      double rest);

/* Each of these adds an action to `trigger`, unless a trigger is NO_TRIGGER or the text is empty.
 */
void graph_add_action(TargetGraph *graph, int trigger, SceneTriggerAction action);
void graph_link(TargetGraph *graph, int trigger, TriggerActionKind kind, int subject);
void graph_add_text_action(TargetGraph *graph, int trigger, TriggerActionKind kind,
                           const char *text);

/* Has the entity's `targetname` fire `trigger`. */
void graph_fire_on_name(TargetGraph *graph, const Entity *entity, int trigger);

/* Whether it has anything to fire or to kill. */
bool graph_has_targets(TargetGraph *graph, const Entity *entity);

/* Adds a trigger that fires and kills what `entity` is aimed at, after its `delay` and `lag` more,
 * shows `message` and runs its `command`. Gives NO_TRIGGER if there is nothing to do. */
int graph_add_output(TargetGraph *graph, const Entity *entity, const char *message, double lag,
                     double rest);
