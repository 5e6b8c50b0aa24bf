/* A level's scripting. A body sets off a trigger by meeting one of its conditions, and the trigger
 * then does a list of actions. */
#pragma once

#include "data/level/solids.h"

enum { NO_MOVER = -1, PUSH_LIMIT = 4000 /* units a second, on each axis */ };

/* What sets a trigger off, besides a TRIGGER_FIRE. A trigger has a set of these. */
typedef enum TriggerCondition {
    CONDITION_START = 1 << 0, /* the level begins */
    CONDITION_TOUCH = 1 << 1, /* a body touches it; this holds anew at every tick */
    CONDITION_CROSS = 1 << 2, /* the middle of a body enters or passes through its volume */
    CONDITION_USE = 1 << 3,   /* a body looks at it from near by, and presses use */
    CONDITION_AIM = 1 << 4,   /* as CONDITION_USE, but from far off too, in place of a shot */
    CONDITION_SIGHT = 1 << 5, /* its middle is near enough to a body's eye, and in line of sight */
} TriggerCondition;

typedef struct Trigger {
    Solid volume;        /* what is touched, crossed or used, unless it has a mover */
    int32_t mover;       /* what is touched or used, wherever that stands; or NO_MOVER */
    uint32_t conditions; /* a set of TriggerCondition */
    Vector facing;       /* Fixed30, or zero: a body must look or cross within 90 degrees of this */
    uint32_t count;      /* how many times it is set off in vain before it first acts */
    Fixed16 delay;       /* seconds from being set off to acting */
    Fixed16 rest; /* its cooldown: seconds until it can be set off again; negative for never */
    uint32_t starts_disarmed;
    uint32_t first_action, action_count; /* in `actions` */
} Trigger;

/* Each kind names the fields of TriggerAction that it reads. An action on a mover takes the place
 * of the one that the mover was carrying out. */
typedef enum TriggerActionKind {
    /* `subject` is a mover, which goes at `speed`. */
    TRIGGER_MOVE,    /* go to `goal`; then after `wait`, unless that is negative, to `back` */
    TRIGGER_TOGGLE,  /* go to `goal`, or to `back` if it was last sent to `goal` */
    TRIGGER_SHUTTLE, /* go to `goal` and `back` by turns, with a `wait` at each */
    TRIGGER_CIRCLE,  /* loop: go to `goal`, and on from `back`, which is the same point */
    TRIGGER_STOP,    /* stop where it is */
    TRIGGER_REMOVE,  /* cease to be drawn or solid */

    /* `subject` is a trigger. */
    TRIGGER_FIRE,   /* set it off */
    TRIGGER_DISARM, /* have it ignore its conditions and TRIGGER_FIRE */
    TRIGGER_ARM,    /* undo TRIGGER_DISARM */

    /* `subject` is a string in `names`. */
    TRIGGER_DIM,     /* set the lamps of that name to `goal` times their own brightness */
    TRIGGER_SWITCH,  /* toggle the lamps of that name */
    TRIGGER_SAY,     /* show the text */
    TRIGGER_COMMAND, /* run the text as console commands, of those that a level may use */
    TRIGGER_EXIT,    /* leave for the level of that name */

    /* These act on the body that set the trigger off. */
    TRIGGER_TELEPORT, /* put its eye at `vector`, facing `yaw` */
    TRIGGER_PUSH,     /* set its velocity to `vector`, in units a second */
    TRIGGER_CLIMB,    /* put it on a ladder, for one tick */
    TRIGGER_ACTION_KINDS
} TriggerActionKind;

typedef struct TriggerAction {
    uint32_t kind;       /* a TriggerActionKind */
    uint32_t subject;    /* a mover, a trigger or a string, by the kind */
    Fixed16 goal, back;  /* mover positions, from 0 to FIXED16_ONE */
    Fixed16 speed, wait; /* units a second, and seconds */
    Vector vector;
    Fixed16 yaw; /* degrees */
} TriggerAction;

static inline bool action_is_on_mover(uint32_t kind)
{
    return kind <= TRIGGER_REMOVE;
}

static inline bool action_is_on_trigger(uint32_t kind)
{
    return kind == TRIGGER_FIRE || kind == TRIGGER_DISARM || kind == TRIGGER_ARM;
}
