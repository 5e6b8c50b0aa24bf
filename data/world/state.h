/* The state of a World: everything that changes, as plain data in one block of memory.
 *
 *     WorldState | BodySlot[] | LampState[] | MoverState[] | TriggerState[] | PendingTrigger[] |
 * bits
 *
 * It holds no pointer, so a copy of the block is a saved game. snapshot.c reads one back. */
#pragma once

#include "data/level/air.h"
#include "data/level/daylight.h"
#include "data/world/body.h"

/* A body's slot in the low half, and the slot's generation in the high half. 0 is no body. */
typedef uint32_t BodyId;

enum { BODY_SLOT_BITS = 16, BODY_COUNT_LIMIT = 4096 };

/* Where a body is being steered to. */
typedef struct Route {
    Pose goal;
    Fixed16 stride;   /* units a tick; 0 if the body has been given no goal */
    int32_t patience; /* ticks left for being held up */
    int32_t deadline; /* ticks left in all */
    bool looks_ahead; /* the body faces the way it goes, and not as in `goal` */
    bool is_on_ground;
} Route;

typedef struct BodySlot {
    Body body;
    BodyShape shape;
    Route route;
    Pose eye_before;      /* at the start of the latest tick, to interpolate from */
    Vector tick_start;    /* its position then, to find the triggers that it has crossed */
    uint16_t generation;  /* odd while the slot is in use */
    bool has_usual_shape; /* that of the level's player, which it follows into a newer bake */
    bool is_passive;      /* triggers do not move it, speak to it or send it to another level */
    bool has_begun_tick;  /* this and the next two are cleared by world_step() */
    bool is_using, reports_respawn;
} BodySlot;

typedef struct LampState {
    uint32_t definition;         /* a hash of the lamp as it is baked */
    Fixed16 brightness;          /* a factor, up to DIMMER_LIMIT */
    LampColour colour, daylight; /* two more factors, of COLOUR_ONE */
    LampColour output;           /* the product of those and of its flicker */
    uint32_t style;
    int32_t sign; /* -1 for a lamp that takes light away */
} LampState;

/* Values of MoverState.action that are not indices of the level's actions. */
enum { AT_REST = -1, OWN_ORDER = -2 };

/* Positions run from 0 to FIXED24_ONE along the mover's path. */
typedef struct MoverState {
    int32_t action;      /* that it is carrying out */
    TriggerAction order; /* the last action that did not come from the level */
    Fixed24 position, position_before;
    Fixed24 goal;   /* where it was last sent */
    Fixed24 stride; /* the change in position in one tick */
    int32_t ticks_to_wait;
    bool is_going_back;
    bool is_backing_off; /* has met a body, and ignores its action until it comes to rest */
    bool is_held;        /* by a command, so triggers do not move it */
    bool is_removed;
} MoverState;

typedef struct TriggerState {
    uint32_t count;    /* of times that it has been set off without acting */
    uint32_t ready_at; /* the tick at which its rest ends */
    uint32_t pending;  /* how many of the pending triggers are this one */
    uint32_t is_disarmed;
} TriggerState;

/* A trigger that has been set off, and acts at the tick `due`. */
typedef struct PendingTrigger {
    uint32_t trigger, due;
    BodyId activator;
} PendingTrigger;

typedef struct TriggerQueue {
    uint32_t tick;
    uint32_t count;
    uint32_t spare; /* the room left for triggers that are pending already */
    /* While actions are done, entries from `kept` to `next` - 1 are spent. Otherwise both are 0. */
    uint32_t kept, next;
} TriggerQueue;

typedef struct SunState {
    Fixed24 hours; /* from 0 to DAY_HOURS */
    Fixed24 pace;  /* hours a tick, while the day runs by itself */
    Fixed24 sweep; /* hours that it has yet to go in `sweep_ticks` ticks */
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
    uint32_t air;       /* a hash */
    uint32_t hour;
    Fixed16 gravity;
} WorldOrigin;

typedef struct WorldState {
    uint32_t checksum; /* of the rest of the block; only a snapshot has one */
    uint32_t version;
    WorldCounts counts;
    WorldOrigin origin;
    uint32_t ticks;
    Fixed16 gravity; /* units a second squared */
    Air air;
    SunState sun;
    TriggerQueue queue;
    uint32_t stills_flicker;
} WorldState;

/* Goes up whenever any of these types changes. */
enum { WORLD_STATE_VERSION = 1 };

/* Where the parts of one block are. */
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
