#include "input/evdev_device.h"

#include <libevdev/libevdev.h>
#include <math.h>

enum {
    MOUSE_BUTTONS = KEYCODE_PAD_SOUTH - KEYCODE_MOUSE_LEFT,
    PAD_BUTTONS = KEYCODE_PAD_UP - KEYCODE_PAD_SOUTH,
    TOUCHPAD_COUNTS = 3000, /* for a stroke across its whole width */
    STICK_COUNTS = 32,      /* a tick, at full lean */
};

/* Runs of the kernel's codes, and the keys that they are. */
static const struct {
    unsigned code, key, count;
} RUNS[] = {
    {KEY_RESERVED, KEYCODE_NONE, KEYCODE_MOUSE_LEFT},
    {BTN_LEFT, KEYCODE_MOUSE_LEFT, MOUSE_BUTTONS},
    {BTN_SOUTH, KEYCODE_PAD_SOUTH, PAD_BUTTONS},
    {BTN_TRIGGER, KEYCODE_PAD_SOUTH, PAD_BUTTONS}, /* plain USB pads call themselves joysticks */
    {BTN_DPAD_UP, KEYCODE_PAD_UP, 4},
};
enum { RUN_COUNT = sizeof RUNS / sizeof *RUNS };

static bool has(const Device *device, unsigned type, unsigned code)
{
    return libevdev_has_event_code(device->state, type, code);
}

static int32_t value(const Device *device, unsigned type, unsigned code)
{
    return libevdev_get_event_value(device->state, type, code);
}

/* Power buttons and remote controls have keys too, but no way to walk or to leave. */
void device_find_roles(Device *device)
{
    device->roles[ROLE_KEYBOARD] = has(device, EV_KEY, KEY_ESC) && has(device, EV_KEY, KEY_W);
    device->roles[ROLE_MOUSE] = has(device, EV_REL, REL_X);
    device->roles[ROLE_TOUCHPAD] =
        has(device, EV_ABS, ABS_X) && has(device, EV_KEY, BTN_TOOL_FINGER);
    device->roles[ROLE_GAMEPAD] =
        has(device, EV_KEY, BTN_SOUTH) || has(device, EV_KEY, BTN_TRIGGER);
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

static double axis_length(const Device *device, unsigned axis)
{
    return fmax(1, (double)libevdev_get_abs_maximum(device->state, axis) -
                       libevdev_get_abs_minimum(device->state, axis));
}

/* The place jumps whenever a finger lands or lifts. */
static void follow_finger(Device *device, const Feel *feel, Input *input)
{
    int fingers = value(device, EV_KEY, BTN_TOUCH) ? 2 - value(device, EV_KEY, BTN_TOOL_FINGER) : 0;
    for (int axis = 0; axis < 2; axis++) {
        int32_t place = value(device, EV_ABS, ABS_X + axis);
        double stroke = ((double)place - device->finger[axis]) / axis_length(device, ABS_X);
        if (fingers == 1 && device->fingers == 1)
            feel_move_mouse(feel, axis, stroke * TOUCHPAD_COUNTS, device->remainder, input);
        device->finger[axis] = place;
    }
    device->fingers = fingers;
}

static Key hat_key(unsigned axis, int32_t direction)
{
    if (!direction)
        return KEYCODE_NONE;
    return (axis == ABS_HAT0Y ? KEYCODE_PAD_UP : KEYCODE_PAD_LEFT) + (direction > 0);
}

Key device_take_event(Device *device, const struct input_event *event, const Feel *feel,
                      Input *input)
{
    unsigned code = event->code;
    if (event->type == EV_REL && code <= REL_Y)
        feel_move_mouse(feel, code == REL_Y, event->value, device->remainder, input);
    if (event->type == EV_SYN && code == SYN_DROPPED)
        device->fingers = 0;
    if (event->type == EV_SYN && code == SYN_REPORT && device->roles[ROLE_TOUCHPAD])
        follow_finger(device, feel, input);
    if (event->type == EV_ABS && (code == ABS_HAT0X || code == ABS_HAT0Y))
        return hat_key(code, event->value);
    for (int i = 0; i < RUN_COUNT && event->type == EV_KEY && event->value != 0; i++)
        if (code - RUNS[i].code < RUNS[i].count)
            return code - RUNS[i].code + RUNS[i].key;
    return KEYCODE_NONE;
}

bool device_has_key_down(const Device *device, Key key)
{
    for (int i = 0; i < RUN_COUNT; i++)
        if (key - RUNS[i].key < RUNS[i].count &&
            value(device, EV_KEY, key - RUNS[i].key + RUNS[i].code))
            return true;
    return key >= KEYCODE_PAD_UP && (key == hat_key(ABS_HAT0X, value(device, EV_ABS, ABS_HAT0X)) ||
                                     key == hat_key(ABS_HAT0Y, value(device, EV_ABS, ABS_HAT0Y)));
}

/* From -1 to 1. */
static double axis_lean(const Device *device, unsigned axis)
{
    double above_least =
        (double)value(device, EV_ABS, axis) - libevdev_get_abs_minimum(device->state, axis);
    return 2 * above_least / axis_length(device, axis) - 1;
}

/* The dead zone is round, and the lean grows from 0 at its rim, as its `power`. */
static void add_stick(const Device *device, unsigned x_axis, unsigned y_axis, const Feel *feel,
                      int power, double most, int32_t sum[2])
{
    if (!has(device, EV_ABS, x_axis) || !has(device, EV_ABS, y_axis))
        return;
    double x = axis_lean(device, x_axis), y = axis_lean(device, y_axis);
    double length = hypot(x, y), dead = feel->dead_zone / 100.0;
    if (length <= dead)
        return;
    double scale = pow((fmin(length, 1) - dead) / (1 - dead), power) * most / length;
    sum[0] += (int32_t)lround(x * scale);
    sum[1] += (int32_t)lround(y * scale);
}

/* Where there is no RX, Z and RZ are the right stick, and elsewhere they are triggers. */
void device_add_sticks(const Device *device, const Feel *feel, Input *input)
{
    if (!device->roles[ROLE_GAMEPAD])
        return;
    bool has_rx = has(device, EV_ABS, ABS_RX);
    add_stick(device, ABS_X, ABS_Y, feel, 1, LEAN_FULL, input->sticks.walk);
    add_stick(device, has_rx ? ABS_RX : ABS_Z, has_rx ? ABS_RY : ABS_RZ, feel, 2,
              STICK_COUNTS * feel->stick_speed / 100.0, input->sticks.look);
}
