/* The names by which Quake's entities fire and kill each other, as triggers of a scene. */
#pragma once

#include "data/import/quake/entities/movers.h"

enum { NO_TRIGGER = -1 };

/* The keys that aim an entity at a `targetname`. Each list ends with NULL. */
extern const char *const FIRING_KEYS[], *const KILLING_KEYS[];

/* What a `targetname` stands for. */
typedef struct Name {
    const char *key;
    int firer,
        killer; /* triggers that pass it on to its bearers; NO_TRIGGER if none is aimed at it */
    const Entity *bearer;                       /* the first, or NULL */
    const Entity **relays;                      /* the bearers that pass it on */
    bool firing_is_stalled, killing_is_stalled; /* it waits for a monster, an item or a shot */
    bool is_heard;                              /* it is borne by more than the corners of a path */
    bool switches_lamps;
    int last_opener; /* the trigger of the last door to bear it, or NO_TRIGGER */
} Name;

typedef struct Circuit {
    Scene *scene;
    Report *report;
    const Actor *actors;
    Name *names; /* an stb_ds map */
} Circuit;

Circuit circuit_create(Scene *scene, const Actor *actors, Report *report);
void circuit_free(Circuit *circuit);

/* The name in one of an entity's keys. Nothing is aimed at the empty one. */
Name *circuit_name(Circuit *circuit, const Entity *entity, const char *key);

/* Adds a trigger that has no actions yet. It takes over `volume`, which may be NULL. */
int circuit_add(Circuit *circuit, unsigned conditions, int mover, Linear *volume, double rest);

/* Each of these adds an action to `trigger`, unless a trigger is NO_TRIGGER or the text is empty.
 */
void circuit_do(Circuit *circuit, int trigger, SceneTriggerAction action);
void circuit_link(Circuit *circuit, int trigger, TriggerActionKind kind, int subject);
void circuit_tell(Circuit *circuit, int trigger, TriggerActionKind kind, const char *text);

/* Has the entity's `targetname` fire `trigger`. */
void circuit_listen(Circuit *circuit, const Entity *entity, int trigger);

/* Whether it has anything to fire or to kill. */
bool circuit_is_aimed(Circuit *circuit, const Entity *entity);

/* Adds a trigger that fires and kills what `entity` is aimed at, after its `delay` and `lag` more,
 * shows `message` and runs its `command`. Gives NO_TRIGGER if there is nothing to do. */
int circuit_add_output(Circuit *circuit, const Entity *entity, const char *message, double lag,
                       double rest);
