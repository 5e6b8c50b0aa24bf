/* Input through evdev: every keyboard, mouse, absolute pointer and gamepad in /dev/input, with
 * hot-plug. */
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

/* Returns NULL and sets errno on failure. It is no failure if there are no devices yet. */
Evdev *evdev_open(const EvdevOptions *options);
void evdev_close(Evdev *evdev); /* takes NULL too */

/* Whether no keyboard could be opened, and permission was denied for a device that may be one. */
bool evdev_is_locked_out(const Evdev *evdev);

/* A file descriptor that is readable when there is something for evdev_read(). */
int evdev_descriptor(const Evdev *evdev);

/* Never blocks. A device that has been unplugged is forgotten, along with its keys. */
SystemKeys evdev_read(Evdev *evdev, Input *input);

/* Whether any key is down on a keyboard. Buttons do not count. */
bool evdev_has_key_down(const Evdev *evdev);
