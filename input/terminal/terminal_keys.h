/* Which keys are down, from a terminal's keystrokes. Most terminals report no releases, and repeat
 * only the key pressed last, so there it is a guess. Times are in milliseconds. */
#pragma once

#include "input/input.h"
#include "input/terminal/terminal_codes.h"

/* What the latest strokes of one key look like. A key that is held sends one stroke, then nothing
 * for the keyboard's repeat delay, and then a steady stream. */
typedef enum RepeatState { REPEAT_NONE, REPEAT_DELAYED, REPEAT_STEADY } RepeatState;

/* Starts as all zeros. */
typedef struct TerminalKeys {
    bool has_releases;
    ActionSet of_key[KEYCODE_MOUSE_LEFT]; /* the actions of each key that is down, if there are
                                             releases */

    /* The rest is for guessing, where there are no releases. */
    int64_t held_until[ACTION_COUNT];
    ActionSet carried; /* the walking actions that go on through a jump */
    int64_t carried_until;
    Key last_key;
    int64_t last_at;
    RepeatState repeat_state;
} TerminalKeys;

void terminal_keys_take(TerminalKeys *keys, Keystroke stroke, int64_t now, Input *input);

ActionSet terminal_keys_down(const TerminalKeys *keys, int64_t now);
