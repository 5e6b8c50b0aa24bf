/* Every keyboard and mouse in /dev/input. */
#pragma once

#include "input/input.h"

typedef struct Evdev Evdev;

/* Keys that the kernel would act on if the console's keyboard were not off. */
typedef struct SystemKeys {
    int terminal;   /* the N of Ctrl+Alt+FN or Alt+FN, or 0 */
    bool interrupt; /* Ctrl+C */
} SystemKeys;

/* Returns NULL and sets errno unless a keyboard could be opened: EACCES if a device was refused,
 * and ENODEV if none was. */
Evdev *evdev_open(void);
void evdev_close(Evdev *evdev); /* may be NULL */

/* Is readable when there is something for evdev_read(). */
int evdev_descriptor(const Evdev *evdev);

/* Never blocks. A device that has been unplugged is forgotten, along with its keys. */
SystemKeys evdev_read(Evdev *evdev, Input *input);

bool evdev_has_keyboard(const Evdev *evdev);
bool evdev_has_key_down(const Evdev *evdev);
