/* Every keyboard, mouse, absolute pointer and gamepad in /dev/input, as they come and go. */
#pragma once

#include "input/evdev/evdev_device.h"

#define EVDEV_FOLDER "/dev/input"
#define EVDEV_PATTERN EVDEV_FOLDER "/event*"

typedef struct Evdev Evdev;

typedef struct EvdevOptions {
    int (*open)(void *context, const char *path); /* sets errno; the file does not block */
    void (*close)(void *context, int file);
    void *context;
    Sensitivity sensitivity;
    int console; /* the virtual terminal whose keymap is typed in */
} EvdevOptions;

/* Keys that the kernel would act on if the console's keyboard were not off. */
typedef struct SystemKeys {
    int terminal;   /* the N of Ctrl+Alt+FN or Alt+FN, or 0 */
    bool interrupt; /* Ctrl+C */
} SystemKeys;

/* Sets errno on failure. Having no devices yet is not one. */
Evdev *evdev_open(const EvdevOptions *options);
void evdev_close(Evdev *evdev); /* may be NULL */

/* Whether it has no keyboard, and was refused a device that may be one. */
bool evdev_is_locked_out(const Evdev *evdev);

/* Is readable when there is something for evdev_read(). */
int evdev_descriptor(const Evdev *evdev);

/* Never blocks. A device that has been unplugged is forgotten, along with its keys. */
SystemKeys evdev_read(Evdev *evdev, Input *input);

/* On a keyboard. */
bool evdev_has_key_down(const Evdev *evdev);
