/* One evdev device: a keyboard, mouse, absolute pointer or gamepad, or several of them at once. */
#pragma once

#include "input/evdev/gamepad.h"
#include "input/evdev/pointer.h"

typedef enum DeviceRole {
    ROLE_KEYBOARD,
    ROLE_MOUSE,
    ROLE_TOUCHPAD,
    ROLE_TOUCHSCREEN,
    ROLE_TABLET,
    ROLE_GAMEPAD,
    ROLE_COUNT
} DeviceRole;

typedef struct Device {
    struct libevdev *state;
    bool roles[ROLE_COUNT];
    Gamepad pad;
    Pointer pointer;
    int32_t remainder[2]; /* hundredths of a mouse count */
} Device;

/* Borrows `file`. Returns false if it is no input device. Close it either way. */
bool device_open(Device *device, int file);
void device_close(Device *device);

/* Works out the roles from `state`. device_open() does this. */
void device_find_roles(Device *device);

/* Adds any motion in an event, which `state` has already seen, to `input`.
 * Returns the key that it presses or repeats, if any. */
Key device_take_event(Device *device, const struct input_event *event,
                      const Sensitivity *sensitivity, Input *input);

bool device_has_key_down(const Device *device, Key key);

/* Adds the deflection of its sticks to `input`. */
void device_add_sticks(Device *device, const Sensitivity *sensitivity, Input *input);
