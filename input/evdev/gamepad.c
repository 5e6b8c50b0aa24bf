#include "input/evdev/gamepad.h"

#include <libevdev/libevdev.h>
#include <math.h>
#include <stddef.h>

enum {
    BUTTON_COUNT = BTN_THUMBR - BTN_SOUTH + 1,
    STICK_COUNTS = 32, /* mouse counts a tick, at full deflection */
    REST_PERCENT = 25, /* an axis within this much of its travel from the centre is at rest */
    THROTTLE_REST_MS = 1000,
};

/* USB vendor ids. */
enum { DRAGONRISE = 0x0079, MICROSOFT = 0x045e, SONY = 0x054c, NINTENDO = 0x057e };
enum { PERSONAL_COMMUNICATION = 0x0810, GREENASIA = 0x0e8f };

/* The keys of a pad's buttons, in the order of their codes from BTN_SOUTH or BTN_TRIGGER. */
typedef struct PadLayout {
    uint8_t keys[BUTTON_COUNT];
} PadLayout;

#define PAD(name) KEYCODE_PAD_##name

/* The kernel's gamepad specification names buttons by their places. */
static const PadLayout BY_PLACE = {{PAD(SOUTH), PAD(EAST), PAD(C), PAD(NORTH), PAD(WEST), PAD(Z),
                                    PAD(L1), PAD(R1), PAD(L2), PAD(R2), PAD(SELECT), PAD(START),
                                    PAD(MODE), PAD(L3), PAD(R3)}};

/* Xbox pads and those made for Android send BTN_X, which is also BTN_NORTH, for the western X. */
static const PadLayout BY_LABEL = {{PAD(SOUTH), PAD(EAST), PAD(C), PAD(WEST), PAD(NORTH), PAD(Z),
                                    PAD(L1), PAD(R1), PAD(L2), PAD(R2), PAD(SELECT), PAD(START),
                                    PAD(MODE), PAD(L3), PAD(R3)}};

/* A pad with no driver of its own only numbers its buttons. Most follow Logitech's Dual Action. */
static const PadLayout NUMBERED = {{PAD(WEST), PAD(SOUTH), PAD(EAST), PAD(NORTH), PAD(L1), PAD(R1),
                                    PAD(L2), PAD(R2), PAD(SELECT), PAD(START), PAD(L3), PAD(R3),
                                    PAD(MODE)}};

static const PadLayout NUMBERED_FROM_NORTH = {{PAD(NORTH), PAD(EAST), PAD(SOUTH), PAD(WEST),
                                               PAD(L1), PAD(R1), PAD(L2), PAD(R2), PAD(SELECT),
                                               PAD(START), PAD(L3), PAD(R3), PAD(MODE)}};

/* An Xbox One pad with early firmware, over Bluetooth. */
static const PadLayout NUMBERED_XBOX = {{PAD(SOUTH), PAD(EAST), PAD(WEST), PAD(NORTH), PAD(L1),
                                         PAD(R1), PAD(SELECT), PAD(START), PAD(L3), PAD(R3)}};

static bool has_button(const struct libevdev *state, unsigned code)
{
    return libevdev_has_event_code(state, EV_KEY, code);
}

static bool has_axis(const struct libevdev *state, unsigned axis)
{
    return libevdev_has_event_code(state, EV_ABS, axis);
}

static unsigned first_button(const struct libevdev *state)
{
    return has_button(state, BTN_SOUTH) ? BTN_SOUTH : BTN_TRIGGER;
}

/* Numbered buttons take the codes in turn, so they include BTN_C and BTN_Z and stop short. */
static const PadLayout *choose_layout(const struct libevdev *state)
{
    int vendor = libevdev_get_id_vendor(state);
    if (!has_button(state, first_button(state)))
        return NULL;
    if (first_button(state) == BTN_TRIGGER)
        return vendor == DRAGONRISE || vendor == PERSONAL_COMMUNICATION || vendor == GREENASIA
                   ? &NUMBERED_FROM_NORTH
                   : &NUMBERED;
    if (has_button(state, BTN_C) && has_button(state, BTN_Z) && has_button(state, BTN_TR2) &&
        !has_button(state, BTN_THUMBR))
        return vendor == MICROSOFT ? &NUMBERED_XBOX : &NUMBERED;
    bool is_built_in = libevdev_get_id_bustype(state) == BUS_HOST;
    return vendor == SONY || vendor == NINTENDO || is_built_in ? &BY_PLACE : &BY_LABEL;
}

/* An axis's position, from -1 to 1. */
static double axis_deflection(const struct libevdev *state, unsigned axis)
{
    double least = libevdev_get_abs_minimum(state, axis);
    double length = libevdev_get_abs_maximum(state, axis) - least;
    return 2 * (libevdev_get_event_value(state, EV_ABS, axis) - least) / fmax(length, 1) - 1;
}

static bool is_centred(const struct libevdev *state, unsigned axis)
{
    return has_axis(state, axis) && fabs(axis_deflection(state, axis)) * 100 <= REST_PERCENT;
}

/* Bit N is set if axis N is centred. */
static uint32_t centred_axes(const struct libevdev *state)
{
    uint32_t centred = 0;
    for (unsigned axis = ABS_X; axis <= ABS_HAT0Y; axis++)
        centred |= (uint32_t)is_centred(state, axis) << axis;
    return centred;
}

Gamepad gamepad_identify(const struct libevdev *state)
{
    return (Gamepad){.layout = choose_layout(state), .rested = centred_axes(state)};
}

static bool has_rested(const Gamepad *pad, unsigned axis)
{
    return pad->rested >> axis & 1;
}

static bool has_throttle(const Gamepad *pad, const unsigned axes[2])
{
    return (pad->throttles >> axes[0] | pad->throttles >> axes[1]) & 1;
}

static Key hat_key(const Gamepad *pad, const struct libevdev *state, unsigned axis)
{
    if (!has_rested(pad, axis) || is_centred(state, axis))
        return KEYCODE_NONE;
    return (axis == ABS_HAT0Y ? KEYCODE_PAD_UP : KEYCODE_PAD_LEFT) +
           (axis_deflection(state, axis) > 0);
}

/* A stick that was being held when the throttles were found is no throttle after all. */
static void time_rest(Gamepad *pad, const struct libevdev *state, const struct input_event *event)
{
    int64_t now = (int64_t)event->input_event_sec * 1000 + event->input_event_usec / 1000;
    int64_t *since = &pad->centred_at[event->code];
    if (*since && now - *since >= THROTTLE_REST_MS)
        pad->throttles &= ~(1U << event->code);
    *since = !is_centred(state, event->code) ? 0 : *since ? *since : now;
}

static Key button_key(const Gamepad *pad, const struct libevdev *state, unsigned code)
{
    if (code >= BTN_DPAD_UP && code <= BTN_DPAD_RIGHT)
        return KEYCODE_PAD_UP + code - BTN_DPAD_UP;
    unsigned number = code - first_button(state);
    return number < BUTTON_COUNT ? pad->layout->keys[number] : KEYCODE_NONE;
}

Key gamepad_take_event(Gamepad *pad, const struct libevdev *state, const struct input_event *event)
{
    if (event->type == EV_KEY && event->value)
        return button_key(pad, state, event->code);
    if (event->type != EV_ABS || event->code > ABS_HAT0Y)
        return KEYCODE_NONE;
    pad->rested |= (uint32_t)is_centred(state, event->code) << event->code;
    if (event->code <= ABS_RZ)
        time_rest(pad, state, event);
    return event->code >= ABS_HAT0X ? hat_key(pad, state, event->code) : KEYCODE_NONE;
}

bool gamepad_has_key_down(const Gamepad *pad, const struct libevdev *state, Key key)
{
    if (key >= KEYCODE_PAD_UP)
        return libevdev_get_event_value(state, EV_KEY, BTN_DPAD_UP + key - KEYCODE_PAD_UP) ||
               key == hat_key(pad, state, ABS_HAT0X) || key == hat_key(pad, state, ABS_HAT0Y);
    for (unsigned number = 0; number < BUTTON_COUNT; number++)
        if (key && pad->layout->keys[number] == key)
            return libevdev_get_event_value(state, EV_KEY, first_button(state) + number);
    return false;
}

/* Adds a stick to `sum`. The dead zone is round. Outside it the deflection grows from 0 to 1, is
 * raised to `power`, and is scaled to `most`. */
static void add_stick(const Gamepad *pad, const struct libevdev *state, const unsigned axes[2],
                      const Sensitivity *sensitivity, int power, double most, int32_t sum[2])
{
    double x = has_rested(pad, axes[0]) ? axis_deflection(state, axes[0]) : 0;
    double y = has_rested(pad, axes[1]) ? axis_deflection(state, axes[1]) : 0;
    double length = hypot(x, y), dead = sensitivity->dead_zone / 100.0;
    if (length <= dead)
        return;
    double scale = pow((fmin(length, 1) - dead) / (1 - dead), power) * most / length;
    sum[0] += (int32_t)lround(x * scale);
    sum[1] += (int32_t)lround(y * scale);
}

/* Returns the axes across and down, or NULL if there is no right stick. Of the pairs RX, RY and
 * Z, RZ, either may be the stick and the other the triggers. A flight stick has a throttle on
 * Z or RZ. */
static const unsigned *find_right_stick(const Gamepad *pad, const struct libevdev *state)
{
    static const unsigned RX_RY[] = {ABS_RX, ABS_RY}, RX_RZ[] = {ABS_RX, ABS_RZ};
    static const unsigned Z_RZ[] = {ABS_Z, ABS_RZ};
    if (has_axis(state, ABS_RX) && !has_axis(state, ABS_RY))
        return RX_RZ;
    return !has_throttle(pad, RX_RY) ? RX_RY : !has_throttle(pad, Z_RZ) ? Z_RZ : NULL;
}

void gamepad_add_sticks(Gamepad *pad, const struct libevdev *state, const Sensitivity *sensitivity,
                        Sticks *sticks)
{
    static const unsigned X_Y[] = {ABS_X, ABS_Y};
    /* A device that has just been plugged in reads 0 on every axis until its first report. */
    if (!pad->knows_throttles && has_rested(pad, ABS_X) && has_rested(pad, ABS_Y)) {
        pad->throttles = ~centred_axes(state);
        pad->knows_throttles = true;
    }
    if (pad->knows_throttles && !pad->right_stick)
        pad->right_stick = find_right_stick(pad, state);
    add_stick(pad, state, X_Y, sensitivity, 1, FULL_DEFLECTION, sticks->walk);
    if (pad->right_stick)
        add_stick(pad, state, pad->right_stick, sensitivity, 2,
                  STICK_COUNTS * sensitivity->stick_speed / 100.0, sticks->look);
}
