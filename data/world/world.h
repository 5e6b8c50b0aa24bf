/* The World is the simulation: all that changes in a level. It runs in fixed ticks and in fixed
 * point, so it is deterministic on every platform. It knows nothing of keys or screens, and reports
 * what happens through a queue of events. See docs/internals/world.md. */
#pragma once

#include "data/base/ticks.h"
#include "data/world/state.h"

typedef enum EventKind {
    EVENT_TRIGGER, /* a trigger has acted; the subject is its index */
    EVENT_MESSAGE, /* the subject is a text to show, in the level's `names` */
    EVENT_EXIT,    /* the subject is the name of the next level, in `names` */
    EVENT_COMMAND, /* the subject, in `names`, is a script from its first command for the view */
    EVENT_WRONG_COMMAND, /* the subject, in `names`, is a script from the command that stopped it */
    EVENT_TELEPORT,      /* a trigger has put the body somewhere else */
    EVENT_RESPAWN,       /* the body fell off the level, and is back at the start */
} EventKind;

typedef struct Event {
    EventKind kind;
    BodyId body; /* that caused it, or 0 */
    uint32_t subject;
} Event;

typedef struct World {
    const Level *level;
    WorldBlock block;

    /* These are not saved: they follow from the block, or last for only a tick. */
    MoverPose *mover_poses;
    Broadphase *broadphase;
    Daylight daylight;
    Vector sun_at_dawn, sun_at_noon; /* Fixed30 directions; zero if the level has no sun */
    uint32_t lamp_changes;           /* goes up whenever the output of a lamp changes */
    Vector *pushed_to;               /* scratch: where a mover would push each body */
    Event *events;                   /* of the last step */
    uint32_t event_count, events_read;
} World;

/* Lives in `arena` and borrows `level`. It has room for `body_limit` bodies, from 1 to
 * BODY_COUNT_LIMIT, and starts with none. Returns NULL if the arena is full. */
World *world_create(Arena *arena, const Level *level, uint32_t body_limit);

/* Ends a tick, once the bodies have been moved: runs the clock, the lamps, the sun, the triggers
 * and the movers. The events of the step before are gone. */
void world_step(World *world);

/* Takes the next event of the last step. Returns NULL after the last. */
const Event *world_next_event(World *world);

/* Queues an event, from within world_step(). There is room for all that one step can report. */
void world_report(World *world, Event event);

static inline uint32_t world_milliseconds(const World *world)
{
    return world->block.state->ticks * TICK_MILLISECONDS;
}

/* What sweep() needs, to test a box of this shape against the World as it stands. */
TraceContext world_trace_context(const World *world, const BodyShape *shape);
