/* The input queue: gathers what the devices report, at their own pace, and deals it out tick by
 * tick. A source is the reader of one kind of device. */
#pragma once

#include "input/bindings.h"

enum { FULL_DEFLECTION = 1024, KEY_QUEUE_SIZE = 1024 };

/* A key going down, the character that it types, or both. An auto-repeat has only the character. */
typedef struct KeyEvent {
    uint8_t key;            /* a Key, or KEYCODE_NONE */
    char typed;             /* a character as in TickInput, or 0 */
    bool only_while_typing; /* the key is dropped unless `is_typing` */
} KeyEvent;

/* The deflection of the analogue sticks. Index 0 is to the right, and 1 toward the user. */
typedef struct Sticks {
    int32_t walk[2]; /* up to FULL_DEFLECTION either way */
    int32_t look[2]; /* mouse counts a tick */
} Sticks;

typedef struct Input {
    const Bindings *bindings;
    bool is_typing; /* as into a menu; the program sets this before each tick */
    /* A source sets the next two afresh from the state of its devices, so that no release can be
     * missed. */
    ActionSet down;
    Sticks sticks;
    /* A source adds to the next four. */
    int32_t mouse_x, mouse_y;
    KeyEvent queue[KEY_QUEUE_SIZE]; /* waiting for a tick, oldest first */
    int32_t queued;

    int32_t walk_remainder[2]; /* stick deflection that has not yet added up to a step */
} Input;

/* For a source: `pressed` has gone down, and has typed `typed`. Either may be 0. */
void input_add_key(Input *input, Key pressed, char typed);

/* For a source that cannot tell Esc from Alt. It counts as Esc only while the user is typing, so it
 * may close a menu, but never ends the program. */
void input_add_ambiguous_escape(Input *input);

/* For a source that reports text after the key that typed it. */
void input_add_text(Input *input, char typed);

/* If the next key in the queue is bound to commands, takes the key and returns them. Otherwise
 * NULL. */
const char *input_take_commands(Input *input);

/* Takes the input for a tick. A TickInput cannot say which of two presses came first, so a tick
 * gets one press, or else a run of text, and the rest wait.
 *
 * The mouse has moved over a time of `whole`, in any unit, and the tick covers the first `part` of
 * it: an even share keeps turning smooth at any frame rate. */
TickInput input_take(Input *input, int32_t part, int32_t whole);
