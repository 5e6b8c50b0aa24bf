/* gadget pad|phantom|touchscreen: makes a device that QEMU lacks, through uinput. It sends the
 * events on its standard input while nothing else runs, so a burst overflows a reader. */
#include <libevdev/libevdev-uinput.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>

static void add_keys(struct libevdev *device, unsigned first, unsigned last)
{
    for (unsigned key = first; key <= last; key++)
        libevdev_enable_event_code(device, EV_KEY, key, NULL);
}

/* Each starts at 0. */
static void add_axes(struct libevdev *device, unsigned last, int least)
{
    for (unsigned axis = ABS_X; axis <= last; axis++)
        libevdev_enable_event_code(device, EV_ABS, axis,
                                   &(struct input_absinfo){.minimum = least, .maximum = 1000});
}

static struct libevdev *describe(const char *kind)
{
    struct libevdev *device = libevdev_new();
    libevdev_set_name(device, "Gadget");
    if (strcmp(kind, "pad") == 0) { /* with a keyboard in it */
        add_keys(device, KEY_ESC, KEY_PAUSE);
        add_keys(device, BTN_SOUTH, BTN_THUMBR);
        add_axes(device, ABS_RZ, -1000);
    } else if (strcmp(kind, "phantom") == 0) { /* an LED controller that calls itself a joystick */
        add_keys(device, BTN_TRIGGER, BTN_PINKIE);
        add_axes(device, ABS_RZ, 0);
    } else {
        libevdev_enable_property(device, INPUT_PROP_DIRECT);
        add_keys(device, BTN_TOUCH, BTN_TOUCH);
        add_axes(device, ABS_Y, 0);
    }
    return device;
}

int main(int count, char **arguments)
{
    struct libevdev_uinput *made = NULL;
    if (count != 2 || sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){1}) != 0 ||
        libevdev_uinput_create_from_device(describe(arguments[1]), LIBEVDEV_UINPUT_OPEN_MANAGED,
                                           &made) != 0)
        return 1;
    for (struct input_event event; fread(&event, sizeof event, 1, stdin) == 1;) {
        libevdev_uinput_write_event(made, event.type, event.code, event.value);
        libevdev_uinput_write_event(made, EV_SYN, SYN_REPORT, 0);
    }
    return 0;
}
