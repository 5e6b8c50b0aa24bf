/* The state of a World: everything that changes, as plain data in one block of memory.
 *
 *     WorldState, BodySlot[], LampState[], MoverState[], TriggerState[], PendingTrigger[], bits
 *
 * The block holds no pointer, so a copy of it is a saved game. snapshot.c reads one back. */
#pragma once

#include "data/level/air.h"
#include "data/level/daylight.h"
#include "data/world/body.h"

/* A body's slot in the low half, and the slot's generation in the high half. 0 is no body. */
typedef uint32_t BodyId;

enum { BODY_SLOT_BITS = 16, BODY_COUNT_LIMIT = 4096 };

/* Where steering.c is taking a body. */
typedef struct Route {
    Pose goal;
    Fixed16 stride;    /* units a tick; 0 if the body has been given no goal */
    int32_t patience;  /* ticks left of being blocked, before the body counts as stuck */
    int32_t deadline;  /* ticks left in all, before the body counts as stuck */
    bool looks_ahead;  /* the body faces the way it goes, and not as in `goal` */
    bool is_on_ground; /* the goal is on the ground, so the body walks where it can */
} Route;

typedef struct BodySlot {
    Body body;
    BodyShape shape;
    Route route;
    Pose eye_before;      /* its pose at the start of the latest tick, to interpolate from */
    Vector tick_start;    /* its position at the start of the latest tick, for CONDITION_CROSS */
    uint16_t generation;  /* odd while the slot is in use */
    bool has_usual_shape; /* it has the player's shape, which may change in a newer bake */
    bool is_passive;      /* it sets triggers off, but their actions on a body are skipped */

    /* world_step() clears these three. */
    bool has_begun_tick;  /* `eye_before` and `tick_start` have been recorded */
    bool is_using;        /* its input had BUTTON_USE */
    bool reports_respawn; /* the step is to report an EVENT_RESPAWN */
} BodySlot;

typedef struct LampState {
    uint32_t definition;         /* a hash of the baked lamp, to recognise it in a newer bake */
    Fixed16 brightness;          /* a factor, up to DIMMER_LIMIT */
    LampColour colour, daylight; /* its own colour and the tint of the hour, of COLOUR_ONE */
    LampColour output;           /* brightness * colour * daylight * flicker */
    uint32_t style;              /* see light_styles.h */
    int32_t sign;                /* -1 for a lamp that takes light away */
} LampState;

/* Values of MoverState.action that are not indices of the level's actions. */
enum { AT_REST = -1, OWN_ORDER = -2 };

/* Positions run from 0 to FIXED24_ONE along the mover's path. */
typedef struct MoverState {
    int32_t action;      /* that it is carrying out: in `actions`, AT_REST or OWN_ORDER */
    TriggerAction order; /* the action, if that is OWN_ORDER: it comes from a call or a command */
    Fixed24 position, position_before; /* now, and a tick ago */
    Fixed24 goal;                      /* where it was last sent */
    Fixed24 stride;                    /* the change in position in one tick */
    int32_t ticks_to_wait;
    bool is_going_back;  /* toward its action's `back` */
    bool is_backing_off; /* has met a body, and ignores its action until it comes to rest */
    bool is_held;        /* by a command, so triggers do not move it */
    bool is_removed;
} MoverState;

typedef struct TriggerState {
    uint32_t count;    /* of times that it has been set off without acting */
    uint32_t ready_at; /* the queue's tick at which its cooldown ends */
    uint32_t pending;  /* how many of the pending triggers are this one */
    uint32_t is_disarmed;
} TriggerState;

/* A trigger that has been set off, and acts at the tick `due`. */
typedef struct PendingTrigger {
    uint32_t trigger, due;
    BodyId activator;
} PendingTrigger;

/* The counters of the array of PendingTrigger. */
typedef struct TriggerQueue {
    uint32_t tick;  /* the triggers' own clock: see TRIGGER_TICK_LIMIT */
    uint32_t count; /* of pending triggers */
    uint32_t spare; /* slots left for further entries of triggers that are pending already */
    /* While actions are done, entries from `kept` to `next` - 1 are spent. Otherwise both are 0. */
    uint32_t kept, next;
} TriggerQueue;

typedef struct SunState {
    Fixed24 hours; /* from 0 to DAY_HOURS */
    Fixed24 pace;  /* hours a tick, while the day runs by itself */
    Fixed24 sweep; /* hours that the sun has yet to go, in the next `sweep_ticks` ticks */
    int32_t sweep_ticks;
} SunState;

/* The lengths of the block's arrays. */
typedef struct WorldCounts {
    uint32_t bodies, lamps, movers, triggers, pending_triggers;
} WorldCounts;

/* What the state was started from. In a newer bake of the level, a part whose origin has changed
 * starts afresh. */
typedef struct WorldOrigin {
    uint32_t machinery; /* a hash of the movers and the triggers' actions */
    uint32_t air;       /* a hash of the Air */
    uint32_t hour;
    Fixed16 gravity;
} WorldOrigin;

typedef struct WorldState {
    uint32_t checksum; /* of the rest of the block; only a snapshot has one */
    uint32_t version;
    WorldCounts counts;
    WorldOrigin origin;
    uint32_t ticks;  /* since the level began */
    Fixed16 gravity; /* units a second squared */
    Air air;
    SunState sun;
    TriggerQueue queue;
    uint32_t stills_flicker; /* nonzero after `flicker off` */
} WorldState;

/* Goes up whenever any of these types changes. */
enum { WORLD_STATE_VERSION = 1 };

/* Pointers to the parts of one state block. */
typedef struct WorldBlock {
    WorldState *state;
    BodySlot *bodies;
    LampState *lamps;
    MoverState *movers;
    TriggerState *triggers;
    PendingTrigger *pending;
    uint8_t *crossings; /* a bit for each body and trigger: the body was in it in the last tick */
    uint64_t size;      /* bytes */
} WorldBlock;

/* Lays a block out over `memory`, which is aligned to 4 bytes. With NULL it gives only the size. */
WorldBlock world_block_at(void *memory, const WorldCounts *counts);
