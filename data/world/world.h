/* The simulation: all that changes in a level. It runs in fixed ticks and in fixed point, so it
 * repeats exactly on every platform. It knows nothing of keys or screens, and reports what happens
 * through a queue of events. */
#pragma once

#include "data/world/state.h"
#include "data/base/ticks.h"

typedef enum EventKind {
    EVENT_TRIGGER,  /* a trigger has acted; the subject is its index */
    EVENT_MESSAGE,  /* the subject of this and the next two is a text, in the level's `names` */
    EVENT_EXIT,     /* to the level of that name */
    EVENT_COMMAND,  /* the rest of a trigger's script, from a command that the World cannot run */
    EVENT_TELEPORT, /* a trigger has put the body somewhere else */
    EVENT_RESPAWN,  /* the body fell off the level, and is back at the start */
} EventKind;

typedef struct Event {
    EventKind kind;
    BodyId body; /* that caused it, or 0 */
    uint32_t subject;
} Event;

typedef struct World {
    const Level *level;
    WorldBlock block;

    /* The rest follows from the block, or lasts for only a tick. */
    MoverPose *mover_poses;
    Broadphase *broadphase;
    Daylight daylight;
    uint32_t lamp_changes; /* goes up whenever the output of a lamp changes */
    Vector *pushed_to;     /* for each body, while a mover finds out if there is room */
    Event *events;         /* of the last step */
    uint32_t event_count, events_read;
} World;

/* Lives in `arena` and borrows `level`. It has room for `body_limit` bodies, from 1 to
 * BODY_COUNT_LIMIT, and starts with none. Returns NULL if the arena is full. */
World *world_create(Arena *arena, const Level *level, uint32_t body_limit);

/* Ends a tick, once the bodies have been moved: runs the clock, the lamps, the sun, the triggers
 * and the movers. The events of the step before are gone. */
void world_step(World *world);

/* Returns NULL after the last. */
const Event *world_next_event(World *world);

/* For the parts of a step. The queue has room for all that one step can report. */
void world_report(World *world, Event event);

static inline uint32_t world_milliseconds(const World *world)
{
    return world->block.state->ticks * TICK_MILLISECONDS;
}

/* For collision tests of a box of this shape. */
TraceContext world_trace_context(const World *world, const BodyShape *shape);
