/* What happens in a level. The player sets off triggers, and each does a list of actions. */
#pragma once

#include "data/level/solids.h"

enum { NO_MOVER = -1, PUSH_LIMIT = 4000 /* units a second, on each axis */ };

/* What sets a trigger off, besides a TRIGGER_FIRE. A trigger has a set of these. */
typedef enum TriggerCondition {
    CONDITION_START = 1 << 0, /* the level begins */
    CONDITION_TOUCH =
        1 << 1, /* the body touches it: at every tick, unless the trigger is resting */
    CONDITION_CROSS = 1 << 2, /* the middle of the body enters or passes through its volume */
    CONDITION_USE = 1 << 3,   /* the player looks at it from near by, and presses use */
    CONDITION_AIM = 1 << 4,   /* the same, but from far off too */
    CONDITION_SIGHT = 1 << 5, /* nothing hides its middle from the eye, which is near enough */
} TriggerCondition;

typedef struct Trigger {
    Solid volume;        /* what is touched, crossed or used, unless it has a mover */
    int32_t mover;       /* what is touched or used, wherever that stands; or NO_MOVER */
    uint32_t conditions; /* a set of TriggerCondition */
    Vector facing;  /* Fixed30, or zero: the player must look, or cross, within 90 degrees of it */
    uint32_t count; /* it lets so many conditions go by before it first acts */
    Fixed16 delay;  /* seconds from the condition to the actions */
    Fixed16 rest;   /* seconds from the condition until it heeds another; negative for never */
    uint32_t starts_disarmed;
    uint32_t first_action, action_count;
} Trigger;

/* An action on a mover takes the place of the last. Each kind names the fields that it reads. */
typedef enum TriggerActionKind {
    TRIGGER_MOVE, /* a mover goes to `goal` at `speed`; after `wait`, unless negative, to `back` */
    TRIGGER_TOGGLE,  /* it goes to `goal` at `speed`, or to `back` if it was last sent to `goal` */
    TRIGGER_SHUTTLE, /* it goes to `goal` and `back` by turns, at `speed`, with a `wait` at each */
    TRIGGER_CIRCLE,  /* it goes to `goal` at `speed`, and on from `back`, which is the same place */
    TRIGGER_STOP,    /* it stops where it is */
    TRIGGER_REMOVE,  /* it is no longer seen or felt */
    TRIGGER_FIRE,    /* a trigger is set off */
    TRIGGER_DISARM,  /* it heeds nothing */
    TRIGGER_ARM,     /* it heeds its conditions again */
    TRIGGER_DIM,     /* the lamps of a name shine at `goal` times their own brightness, up to 8 */
    TRIGGER_SWITCH,  /* they go on if they are off, and off if on */
    TRIGGER_SAY,     /* a text is shown */
    TRIGGER_COMMAND, /* a text is run by the console, as far as a level may use that */
    TRIGGER_EXIT,    /* the walk goes on in the level of a name, if that is at hand */
    TRIGGER_TELEPORT, /* the eye goes to `vector`, and turns to `yaw` */
    TRIGGER_PUSH,     /* the body's velocity becomes `vector`, in units a second */
    TRIGGER_CLIMB,    /* the body is on a ladder, for one tick */
    TRIGGER_ACTION_KINDS
} TriggerActionKind;

typedef struct TriggerAction {
    uint32_t kind;       /* a TriggerActionKind */
    uint32_t subject;    /* the mover or the trigger; or the name or text, in `names` */
    Fixed16 goal, back;  /* mover positions */
    Fixed16 speed, wait; /* units a second, and seconds */
    Vector vector;
    Fixed16 yaw;
} TriggerAction;

static inline bool action_is_on_mover(uint32_t kind)
{
    return kind <= TRIGGER_REMOVE;
}

static inline bool action_is_on_trigger(uint32_t kind)
{
    return kind == TRIGGER_FIRE || kind == TRIGGER_DISARM || kind == TRIGGER_ARM;
}
