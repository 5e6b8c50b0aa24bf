/* Gathers what the devices report, at their own pace, and deals it out tick by tick. */
#pragma once

#include "input/bindings.h"

enum { LEAN_FULL = 1024, COMMAND_QUEUE_SIZE = 4 };

/* Each is to the right and toward the user. */
typedef struct Sticks {
    int32_t walk[2]; /* of LEAN_FULL */
    int32_t look[2]; /* mouse counts a tick */
} Sticks;

typedef struct Input {
    const Bindings *bindings;
    /* A source sets this afresh from the state of its keys, so that no release can be missed. */
    ActionSet down;
    Sticks sticks;
    /* A source adds to these. */
    ActionSet pressed;
    int32_t mouse_x, mouse_y;
    char typed[256]; /* waiting for a tick */
    int32_t typed_count;

    const char *commands[COMMAND_QUEUE_SIZE]; /* of keys pressed since the taker last looked */
    int32_t command_count;
    int32_t strides[2]; /* lean that has not yet been walked */
} Input;

/* For a source: `key` has gone down. */
void input_press(Input *input, Key key);

/* Takes the controls for a tick. The mouse has moved over a time of `whole`, in any unit, and the
 * tick covers the first `part` of it: an even share keeps turning smooth at any frame rate. */
Controls input_take(Input *input, int32_t part, int32_t whole);

/* A source calls this for each character that a key gives, whatever else the key does. */
void input_type(Input *input, char character);
