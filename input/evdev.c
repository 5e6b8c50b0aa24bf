#include "input/evdev.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libevdev/libevdev.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { DEVICE_LIMIT = 64 };

struct Evdev {
    int epoll;
    int count;
    struct libevdev *devices[DEVICE_LIMIT];
};

/* Power buttons and remote controls have keys too, but no way to walk or to leave. */
static bool is_keyboard(const struct libevdev *device)
{
    return libevdev_has_event_code(device, EV_KEY, KEY_ESC) &&
           libevdev_has_event_code(device, EV_KEY, KEY_W);
}

static bool is_mouse(const struct libevdev *device)
{
    return libevdev_has_event_code(device, EV_REL, REL_X);
}

/* Returns false if permission was refused. */
static bool add_device(Evdev *evdev, const char *path)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return errno != EACCES && errno != EPERM;
    struct libevdev *device = NULL;
    struct epoll_event readable = {.events = EPOLLIN};
    if (libevdev_new_from_fd(file, &device) == 0 && (is_keyboard(device) || is_mouse(device)) &&
        epoll_ctl(evdev->epoll, EPOLL_CTL_ADD, file, &readable) == 0) {
        evdev->devices[evdev->count++] = device;
    } else {
        libevdev_free(device);
        close(file);
    }
    return true;
}

static void remove_device(Evdev *evdev, int index)
{
    close(libevdev_get_fd(evdev->devices[index]));
    libevdev_free(evdev->devices[index]);
    evdev->devices[index] = evdev->devices[--evdev->count];
}

Evdev *evdev_open(void)
{
    Evdev *evdev = calloc(1, sizeof *evdev);
    if (!evdev)
        return NULL;
    evdev->epoll = epoll_create1(EPOLL_CLOEXEC);
    int error = evdev->epoll < 0 ? errno : ENODEV;
    glob_t found = {0};
    glob("/dev/input/event*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && evdev->count < DEVICE_LIMIT; i++)
        if (!add_device(evdev, found.gl_pathv[i]))
            error = EACCES;
    globfree(&found);
    if (evdev_has_keyboard(evdev))
        return evdev;
    evdev_close(evdev);
    errno = error;
    return NULL;
}

void evdev_close(Evdev *evdev)
{
    if (!evdev)
        return;
    while (evdev->count > 0)
        remove_device(evdev, 0);
    if (evdev->epoll >= 0)
        close(evdev->epoll);
    free(evdev);
}

int evdev_descriptor(const Evdev *evdev)
{
    return evdev->epoll;
}

/* As of the last event read, on any device. */
static bool is_down(const Evdev *evdev, unsigned key)
{
    for (int i = 0; i < evdev->count; i++)
        if (libevdev_get_event_value(evdev->devices[i], EV_KEY, key))
            return true;
    return false;
}

/* The N of key FN, or 0. */
static int function_number(unsigned key)
{
    if (key >= KEY_F1 && key <= KEY_F10)
        return (int)(key - KEY_F1) + 1;
    return key == KEY_F11 ? 11 : key == KEY_F12 ? 12 : 0;
}

static void press(const Evdev *evdev, unsigned key, Input *input, SystemKeys *system)
{
    bool control = is_down(evdev, KEY_LEFTCTRL) || is_down(evdev, KEY_RIGHTCTRL);
    bool alt = is_down(evdev, KEY_LEFTALT) || is_down(evdev, KEY_RIGHTALT);
    if (alt && function_number(key))
        system->terminal = function_number(key);
    else if (control && key == KEY_C)
        system->interrupt = true;
    else
        input->pressed |= bindings_find(input->bindings, key);
}

/* Returns false if the device is gone. After an overflow libevdev brings its state up to date. */
static bool read_device(const Evdev *evdev, int index, Input *input, SystemKeys *system)
{
    struct input_event event;
    int status;
    while ((status = libevdev_next_event(evdev->devices[index], LIBEVDEV_READ_FLAG_NORMAL,
                                         &event)) >= 0) {
        if (event.type == EV_KEY && event.value == 1)
            press(evdev, event.code, input, system);
        else if (event.type == EV_REL && event.code == REL_X)
            input->mouse_x += event.value;
        else if (event.type == EV_REL && event.code == REL_Y)
            input->mouse_y += event.value;
    }
    return status == -EAGAIN;
}

SystemKeys evdev_read(Evdev *evdev, Input *input)
{
    SystemKeys system = {0};
    for (int i = evdev->count - 1; i >= 0; i--)
        if (!read_device(evdev, i, input, &system))
            remove_device(evdev, i);
    input->down = 0;
    for (unsigned key = 0; key < KEYCODE_LIMIT; key++)
        if (is_down(evdev, key))
            input->down |= bindings_find(input->bindings, key);
    return system;
}

bool evdev_has_keyboard(const Evdev *evdev)
{
    for (int i = 0; i < evdev->count; i++)
        if (is_keyboard(evdev->devices[i]))
            return true;
    return false;
}

bool evdev_has_key_down(const Evdev *evdev)
{
    for (unsigned key = 0; key < KEYCODE_LIMIT; key++)
        if (is_down(evdev, key))
            return true;
    return false;
}
