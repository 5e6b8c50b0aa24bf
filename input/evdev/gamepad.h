/* Gamepads and joysticks: which code is which button, and which axes are sticks. */
#pragma once

#include <linux/input.h>

#include "input/sensitivity.h"

struct libevdev;

typedef struct Gamepad {
    const struct PadLayout *layout; /* NULL if the device is no gamepad */

    /* Bit N is for axis N. An axis counts once it has been seen at rest, because mice, keyboards
     * and LED controllers can claim axes that stay at one end for ever. */
    uint32_t rested;
    /* Axes that were absent or off centre when the left stick was first seen at rest. Throttles and
     * triggers pass through the centre too, so these count only after they have stayed there. */
    uint32_t throttles;
    bool knows_throttles;
    const unsigned *right_stick;    /* its two axes, or NULL until it has been found */
    int64_t centred_at[ABS_RZ + 1]; /* milliseconds by the events' clock, or 0 while off centre */
} Gamepad;

Gamepad gamepad_identify(const struct libevdev *state);

/* `state` has already seen the event. Returns the key that it presses, if any. */
Key gamepad_take_event(Gamepad *pad, const struct libevdev *state, const struct input_event *event);

bool gamepad_has_key_down(const Gamepad *pad, const struct libevdev *state, Key key);

/* Adds how far its sticks lean to `sticks`. */
void gamepad_add_sticks(Gamepad *pad, const struct libevdev *state, const Sensitivity *sensitivity,
                        Sticks *sticks);
