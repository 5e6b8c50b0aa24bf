#include "input/evdev/pointer.h"

#include <libevdev/libevdev.h>
#include <math.h>

/* The mouse counts (16 to a degree) for a stroke across the whole device. A tablet's pointer cannot
 * be lifted and put back, so its width is a full turn, and its height goes from looking up to
 * looking down. */
enum { TOUCH_COUNTS = 3000, TABLET_COUNTS_ACROSS = 360 * 16, TABLET_COUNTS_DOWN = 180 * 16 };

PointerKind pointer_identify(const struct libevdev *state)
{
    if (!libevdev_has_event_code(state, EV_ABS, ABS_X) ||
        !libevdev_has_event_code(state, EV_ABS, ABS_Y))
        return POINTER_NONE;
    bool senses_touch = libevdev_has_event_code(state, EV_KEY, BTN_TOUCH);
    if (senses_touch && libevdev_has_property(state, INPUT_PROP_DIRECT))
        return POINTER_TOUCHSCREEN;
    if (libevdev_has_event_code(state, EV_KEY, BTN_TOOL_FINGER))
        return POINTER_TOUCHPAD;
    if (libevdev_has_event_code(state, EV_KEY, BTN_LEFT))
        return POINTER_TABLET;
    return senses_touch ? POINTER_TOUCHSCREEN : POINTER_NONE;
}

static double axis_length(const struct libevdev *state, unsigned axis)
{
    return fmax(1, (double)libevdev_get_abs_maximum(state, axis) -
                       libevdev_get_abs_minimum(state, axis));
}

static double counts_a_unit(const Pointer *pointer, const struct libevdev *state, unsigned axis)
{
    if (pointer->kind != POINTER_TABLET)
        return TOUCH_COUNTS / axis_length(state, ABS_X);
    return (axis == ABS_X ? TABLET_COUNTS_ACROSS : TABLET_COUNTS_DOWN) / axis_length(state, axis);
}

/* A touchpad has BTN_TOOL_FINGER down only while there is just one finger. */
static bool is_pointing(const Pointer *pointer, const struct libevdev *state)
{
    return pointer->kind == POINTER_TABLET ||
           (libevdev_get_event_value(state, EV_KEY, BTN_TOUCH) &&
            (pointer->kind == POINTER_TOUCHSCREEN ||
             libevdev_get_event_value(state, EV_KEY, BTN_TOOL_FINGER)));
}

static void take_report(Pointer *pointer, const struct libevdev *state,
                        const Sensitivity *sensitivity, Input *input)
{
    double counts[2];
    for (unsigned axis = ABS_X; axis <= ABS_Y; axis++) {
        int32_t place = libevdev_get_event_value(state, EV_ABS, axis);
        counts[axis] = ((double)place - pointer->place[axis]) * counts_a_unit(pointer, state, axis);
        pointer->place[axis] = place;
    }
    for (int turn = 0; pointer->kind == POINTER_TOUCHSCREEN && turn < sensitivity->screen_turns;
         turn++) {
        double across = counts[0];
        counts[0] = counts[1];
        counts[1] = -across;
    }
    for (int axis = 0; pointer->is_in_stroke && axis < 2; axis++)
        sensitivity_move_mouse(sensitivity, axis, counts[axis], pointer->remainder, input);
    pointer->is_in_stroke = is_pointing(pointer, state);
}

/* The place may jump when any finger lands or lifts, or a pen comes near. Each of those is a key
 * or a change of tracking ID. */
void pointer_take_event(Pointer *pointer, const struct libevdev *state,
                        const struct input_event *event, const Sensitivity *sensitivity,
                        Input *input)
{
    if (event->type == EV_SYN && event->code == SYN_REPORT)
        take_report(pointer, state, sensitivity, input);
    else if (event->type == EV_KEY || (event->type == EV_SYN && event->code == SYN_DROPPED) ||
             (event->type == EV_ABS && event->code == ABS_MT_TRACKING_ID))
        pointer->is_in_stroke = false;
}
