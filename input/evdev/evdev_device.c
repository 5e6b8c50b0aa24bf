#include "input/evdev/evdev_device.h"

#include <libevdev/libevdev.h>
#include <stddef.h>

enum { MOUSE_BUTTONS = KEYCODE_PAD_SOUTH - KEYCODE_MOUSE_LEFT };

static bool has(const Device *device, unsigned type, unsigned code)
{
    return libevdev_has_event_code(device->state, type, code);
}

/* Power buttons and remote controls have keys too, but no way to walk or to leave. */
void device_find_roles(Device *device)
{
    device->pad = gamepad_identify(device->state);
    PointerKind pointer = device->pad.layout ? POINTER_NONE : pointer_identify(device->state);
    device->pointer = (Pointer){.kind = pointer};
    device->roles[ROLE_KEYBOARD] = has(device, EV_KEY, KEY_ESC) && has(device, EV_KEY, KEY_W);
    device->roles[ROLE_MOUSE] = has(device, EV_REL, REL_X);
    device->roles[ROLE_TOUCHPAD] = pointer == POINTER_TOUCHPAD;
    device->roles[ROLE_TOUCHSCREEN] = pointer == POINTER_TOUCHSCREEN;
    device->roles[ROLE_TABLET] = pointer == POINTER_TABLET;
    device->roles[ROLE_GAMEPAD] = device->pad.layout != NULL;
}

bool device_open(Device *device, int file)
{
    *device = (Device){0};
    if (libevdev_new_from_fd(file, &device->state) != 0)
        return false;
    device_find_roles(device);
    return true;
}

void device_close(Device *device)
{
    libevdev_free(device->state);
}

Key device_take_event(Device *device, const struct input_event *event,
                      const Sensitivity *sensitivity, Input *input)
{
    unsigned code = event->code;
    if (event->type == EV_REL && code <= REL_Y)
        sensitivity_move_mouse(sensitivity, code == REL_Y, event->value, device->remainder, input);
    if (device->pointer.kind)
        pointer_take_event(&device->pointer, device->state, event, sensitivity, input);
    bool is_press = event->type == EV_KEY && event->value != 0;
    if (is_press && code < KEYCODE_MOUSE_LEFT)
        return code;
    if (is_press && code - BTN_LEFT < MOUSE_BUTTONS)
        return KEYCODE_MOUSE_LEFT + code - BTN_LEFT;
    return device->pad.layout ? gamepad_take_event(&device->pad, device->state, event)
                              : KEYCODE_NONE;
}

bool device_has_key_down(const Device *device, Key key)
{
    if (key >= KEYCODE_PAD_SOUTH)
        return device->pad.layout && gamepad_has_key_down(&device->pad, device->state, key);
    unsigned code = key < KEYCODE_MOUSE_LEFT ? key : BTN_LEFT + key - KEYCODE_MOUSE_LEFT;
    return libevdev_get_event_value(device->state, EV_KEY, code);
}

void device_add_sticks(Device *device, const Sensitivity *sensitivity, Input *input)
{
    if (device->pad.layout)
        gamepad_add_sticks(&device->pad, device->state, sensitivity, &input->sticks);
}
