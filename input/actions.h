/* Input actions: what the player asks for, whichever device it came from. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum Action {
    ACTION_FORWARD,
    ACTION_BACK,
    ACTION_LEFT, /* strafes */
    ACTION_RIGHT,
    ACTION_TURN_LEFT,
    ACTION_TURN_RIGHT,
    ACTION_LOOK_UP,
    ACTION_LOOK_DOWN,
    ACTION_JUMP, /* rises, when flying */
    ACTION_SINK,
    ACTION_RUN,
    ACTION_USE,
    ACTION_FLY,
    ACTION_HAND_LAMP,
    ACTION_SWITCH,  /* switches the nearest lamp */
    ACTION_EARLIER, /* moves the sun back */
    ACTION_LATER,
    ACTION_CONSOLE,
    ACTION_HELP,
    ACTION_LEVELS,
    ACTION_STATS,
    ACTION_READOUT,
    ACTION_PAUSE,
    ACTION_PICTURE,
    ACTION_DARKER,
    ACTION_BRIGHTER,
    ACTION_ESCAPE,
    ACTION_COUNT
} Action;

/* The name that the settings file and the console use, such as "turn-left". */
const char *action_name(Action action);

/* Bit N is set for the Action N. */
typedef uint32_t ActionSet;
_Static_assert(ACTION_COUNT <= 32, "an ActionSet has a bit for each action");

static inline ActionSet action_bit(Action action)
{
    return (ActionSet)1 << action;
}

/* What can be typed, besides printable ASCII. */
enum { TYPED_BACKSPACE = 8, TYPED_ENTER = 10, TYPED_DOWN = 14, TYPED_UP = 16, TYPED_LIMIT = 8 };

/* The input for one tick of the simulation. */
typedef struct TickInput {
    ActionSet held;           /* the actions that were down at any time since the last tick */
    ActionSet pressed;        /* the actions that went down since the last tick */
    int32_t mouse_x, mouse_y; /* counts moved right and toward the user since the last tick */
    char typed[TYPED_LIMIT];  /* text, by the keyboard's layout; padded with NULs */
} TickInput;
