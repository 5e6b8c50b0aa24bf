/* Finds the triggers that the player sets off, and gives out their actions when they fall due. */
#pragma once

#include "app/viewer/player.h"
#include "data/base/arena.h"

/* Before `tick` can wrap, it and every time that refers to it are set back by half of this. */
#define TRIGGER_TICK_LIMIT (1U << 31)

typedef struct Latch Latch;
typedef struct PendingTrigger PendingTrigger;

typedef struct Triggers {
    const Level *level;
    Latch *latches;          /* of each trigger */
    PendingTrigger *firings; /* whose actions are not yet done, oldest first */
    uint32_t firing_count;
    uint32_t spare_firings; /* the room left for triggers that have a firing already */
    /* While actions are done, the firings from `kept` to `next` - 1 are spent. Otherwise both are
     * 0.
     */
    uint32_t kept, next;
    uint32_t tick;
} Triggers;

/* It only measures if the arena is full. */
void triggers_create(Triggers *triggers, Arena *arena, const Level *level);

/* The two levels have as many triggers and actions. */
void triggers_take_over(Triggers *triggers, const Triggers *old);

/* The player has just come by `move`, and is `using` if the key has just gone down. */
void triggers_sense(Triggers *triggers, const Player *player, const TraceContext *trace,
                    Vector move, bool using);

typedef void Doer(void *context, const TriggerAction *action);

/* Ends a tick. Does the actions on triggers, and hands `doer` the others. */
void triggers_act(Triggers *triggers, Doer *doer, void *context);
