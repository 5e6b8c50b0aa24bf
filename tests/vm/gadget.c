/* A gamepad with a keyboard in it, made through uinput, since QEMU has none. It sends the events
 * on its standard input, and lets nothing else run meanwhile, so a burst overflows a reader. */
#include <libevdev/libevdev-uinput.h>
#include <sched.h>
#include <stdio.h>

int main(void)
{
    struct libevdev *device = libevdev_new();
    libevdev_set_name(device, "Gadget");
    for (unsigned key = KEY_ESC; key <= KEY_PAUSE; key++)
        libevdev_enable_event_code(device, EV_KEY, key, NULL);
    for (unsigned button = BTN_SOUTH; button <= BTN_THUMBR; button++)
        libevdev_enable_event_code(device, EV_KEY, button, NULL);
    for (unsigned axis = ABS_X; axis <= ABS_RZ; axis++)
        libevdev_enable_event_code(device, EV_ABS, axis,
                                   &(struct input_absinfo){.minimum = -1000, .maximum = 1000});
    struct libevdev_uinput *made = NULL;
    if (sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){1}) != 0 ||
        libevdev_uinput_create_from_device(device, LIBEVDEV_UINPUT_OPEN_MANAGED, &made) != 0)
        return 1;
    for (struct input_event event; fread(&event, sizeof event, 1, stdin) == 1;) {
        libevdev_uinput_write_event(made, event.type, event.code, event.value);
        libevdev_uinput_write_event(made, EV_SYN, SYN_REPORT, 0);
    }
    return 0;
}
