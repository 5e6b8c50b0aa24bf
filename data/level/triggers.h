/* What happens in a level. The player sets off triggers, and each does a list of deeds. */
#pragma once

#include "data/level/solids.h"

enum { NO_MOVER = -1, PUSH_LIMIT = 4000 /* units a second, on each axis */ };

/* What sets a trigger off, besides a DEED_FIRE. A trigger has a set of these. */
typedef enum Cause {
    CAUSE_START = 1 << 0, /* the level begins */
    CAUSE_TOUCH = 1 << 1, /* the body touches it: at every tick, unless the trigger is resting */
    CAUSE_CROSS = 1 << 2, /* the middle of the body enters or passes through its volume */
    CAUSE_USE = 1 << 3,   /* the player looks at it from near by, and presses use */
    CAUSE_AIM = 1 << 4,   /* the same, but from far off too */
    CAUSE_SIGHT = 1 << 5, /* nothing hides its middle from the eye, which is near enough */
} Cause;

typedef struct Trigger {
    Solid volume;    /* what is touched, crossed or used, unless it has a mover */
    int32_t mover;   /* what is touched or used, wherever that stands; or NO_MOVER */
    uint32_t causes; /* a set of Cause */
    Vector facing;   /* Fixed30, or zero: the player must look, or cross, within 90 degrees of it */
    uint32_t count;  /* it lets so many causes go by before it first acts */
    Fixed16 delay;   /* seconds from the cause to the deeds */
    Fixed16 rest;    /* seconds from the cause until it heeds another; negative for never */
    uint32_t starts_disarmed;
    uint32_t first_deed, deed_count;
} Trigger;

/* A deed on a mover takes the place of the last. Each kind names the fields that it reads. */
typedef enum DeedKind {
    DEED_MOVE,     /* a mover goes to `goal` at `speed`; after `wait`, unless negative, to `back` */
    DEED_TOGGLE,   /* it goes to `goal` at `speed`, or to `back` if it was last sent to `goal` */
    DEED_SHUTTLE,  /* it goes to `goal` and `back` by turns, at `speed`, with a `wait` at each */
    DEED_CIRCLE,   /* it goes to `goal` at `speed`, and on from `back`, which is the same place */
    DEED_STOP,     /* it stops where it is */
    DEED_REMOVE,   /* it is no longer seen or felt */
    DEED_FIRE,     /* a trigger is set off */
    DEED_DISARM,   /* it heeds nothing */
    DEED_ARM,      /* it heeds its causes again */
    DEED_DIM,      /* the lamps of a name shine at `goal` times their own brightness, up to 8 */
    DEED_SWITCH,   /* they go on if they are off, and off if on */
    DEED_SAY,      /* a text is shown */
    DEED_COMMAND,  /* a text is run by the console, as far as a level may use that */
    DEED_EXIT,     /* the walk goes on in the level of a name, if that is at hand */
    DEED_TELEPORT, /* the eye goes to `vector`, and turns to `yaw` */
    DEED_PUSH,     /* the body's velocity becomes `vector`, in units a second */
    DEED_CLIMB,    /* the body is on a ladder, for one tick */
    DEED_KIND_COUNT
} DeedKind;

typedef struct Deed {
    uint32_t kind;       /* a DeedKind */
    uint32_t subject;    /* the mover or the trigger; or the name or text, in `names` */
    Fixed16 goal, back;  /* opennesses */
    Fixed16 speed, wait; /* units a second, and seconds */
    Vector vector;
    Fixed16 yaw;
} Deed;

static inline bool deed_is_on_mover(uint32_t kind)
{
    return kind <= DEED_REMOVE;
}

static inline bool deed_is_on_trigger(uint32_t kind)
{
    return kind == DEED_FIRE || kind == DEED_DISARM || kind == DEED_ARM;
}
