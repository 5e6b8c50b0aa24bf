/* Which keys are down, from a terminal's keystrokes. Most terminals report no releases, and repeat
 * only the key pressed last, so there it is a guess. Times are in milliseconds. */
#pragma once

#include "input/input.h"
#include "input/terminal_codes.h"

/* Starts as all zeros. */
typedef struct TerminalKeys {
    bool has_releases;
    ActionSet of_key[KEYCODE_MOUSE_LEFT]; /* that is down, if there are releases */

    int64_t held_until[ACTION_COUNT];
    Key last_key;
    int64_t last_at;
    int64_t last_gap;     /* between the last two strokes, or 0 if they were of different keys */
    int64_t repeat_delay; /* from a press to its first repeat, or 0 until one has been seen */
} TerminalKeys;

void terminal_keys_strike(TerminalKeys *keys, Keystroke stroke, int64_t now, Input *input);

ActionSet terminal_keys_down(const TerminalKeys *keys, int64_t now);
