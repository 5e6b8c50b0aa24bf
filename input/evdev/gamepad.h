/* Gamepads and joysticks: which code is which button, and which axes are sticks. */
#pragma once

#include <linux/input.h>

#include "input/sensitivity.h"

struct libevdev;

typedef struct Gamepad {
    const struct PadLayout *layout; /* NULL if the device is no gamepad */

    /* Bit N is set once axis N has been seen at its centre. Until then it is ignored, because mice,
     * keyboards and LED controllers can claim axes that stay at one end for ever. */
    uint32_t rested;
    /* Bit N is set if axis N was absent or off centre when the left stick was first seen at rest:
     * it may be a throttle or a trigger. Those pass through the centre too, so such an axis counts
     * as a stick only after it has stayed there. */
    uint32_t throttles;
    bool knows_throttles;
    const unsigned *right_stick;    /* its two axes, or NULL until it has been found */
    int64_t centred_at[ABS_RZ + 1]; /* when each axis reached its centre, in ms; 0 while off it */
} Gamepad;

Gamepad gamepad_identify(const struct libevdev *state);

/* `state` has already seen the event. Returns the key that it presses, if any. */
Key gamepad_take_event(Gamepad *pad, const struct libevdev *state, const struct input_event *event);

bool gamepad_has_key_down(const Gamepad *pad, const struct libevdev *state, Key key);

/* Adds the deflection of its sticks to `sticks`. */
void gamepad_add_sticks(Gamepad *pad, const struct libevdev *state, const Sensitivity *sensitivity,
                        Sticks *sticks);
