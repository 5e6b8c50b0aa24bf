/* Absolute pointers: touchpads, touchscreens and tablets, which report a position instead of a
 * motion. Their strokes look around as a mouse does. */
#pragma once

#include "input/sensitivity.h"

struct input_event;
struct libevdev;

typedef enum PointerKind {
    POINTER_NONE,
    POINTER_TOUCHPAD,
    POINTER_TOUCHSCREEN, /* or a pen: it counts while it touches */
    POINTER_TABLET,      /* the mouse of a virtual machine or a remote console */
} PointerKind;

typedef struct Pointer {
    PointerKind kind;
    int32_t place[2];     /* X and Y at the last report */
    bool is_in_stroke;    /* the next report goes on from `place` */
    int32_t remainder[2]; /* hundredths of a mouse count */
} Pointer;

PointerKind pointer_identify(const struct libevdev *state);

/* Adds any motion in an event, which `state` has already seen, to `input`. */
void pointer_take_event(Pointer *pointer, const struct libevdev *state,
                        const struct input_event *event, const Sensitivity *sensitivity,
                        Input *input);
