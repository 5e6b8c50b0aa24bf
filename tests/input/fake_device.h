/* Input devices that exist only as libevdev's state. */
#pragma once

#include <libevdev/libevdev.h>
#include <stddef.h>

#include "input/evdev/evdev_device.h"

/* Bit N of `buttons` gives it the code `first + N`, and bit N of `axes` the axis N, which reads
 * `value` out of 0 to `most`. */
static inline Device fake_device(unsigned first, uint32_t buttons, uint32_t axes, int32_t value,
                                 int32_t most)
{
    Device device = {.state = libevdev_new()};
    for (unsigned i = 0; i < 32; i++) {
        if (buttons >> i & 1)
            libevdev_enable_event_code(device.state, EV_KEY, first + i, NULL);
        if (axes >> i & 1)
            libevdev_enable_event_code(device.state, EV_ABS, i,
                                       &(struct input_absinfo){.value = value, .maximum = most});
    }
    device_find_roles(&device);
    return device;
}

static inline Key fake_event(Device *device, const Sensitivity *sensitivity, Input *input,
                             struct input_event event)
{
    libevdev_set_event_value(device->state, event.type, event.code, event.value);
    return device_take_event(device, &event, sensitivity, input);
}

#define EVENT(TYPE, CODE, VALUE) \
    ((struct input_event){.type = (TYPE), .code = (CODE), .value = (VALUE)})
