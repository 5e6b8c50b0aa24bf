#include "input/evdev/evdev.h"

#include <errno.h>
#include <fnmatch.h>
#include <glob.h>
#include <libevdev/libevdev.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "input/evdev/keymap.h"

enum { DEVICE_LIMIT = 64, PATH_SIZE = 32 };

typedef struct OpenDevice {
    Device device;
    int file;
    char path[PATH_SIZE];
} OpenDevice;

struct Evdev {
    EvdevOptions given;
    int epoll, inotify;
    bool was_refused, caps_lock;
    int count;
    OpenDevice opened[DEVICE_LIMIT];
};

static bool is_useful(const Device *device)
{
    return memchr(device->roles, true, ROLE_COUNT) != NULL;
}

static void remove_device(Evdev *evdev, int index)
{
    OpenDevice *opened = &evdev->opened[index];
    /* Closing is not enough: a seat manager's copy of the file would keep it in the epoll set. */
    epoll_ctl(evdev->epoll, EPOLL_CTL_DEL, opened->file, NULL);
    device_close(&opened->device);
    evdev->given.close(evdev->given.context, opened->file);
    *opened = evdev->opened[--evdev->count];
}

static bool watch(const Evdev *evdev, int file)
{
    return epoll_ctl(evdev->epoll, EPOLL_CTL_ADD, file, &(struct epoll_event){.events = EPOLLIN}) ==
           0;
}

static void add_device(Evdev *evdev, const char *path)
{
    if (evdev->count == DEVICE_LIMIT)
        return;
    for (int i = 0; i < evdev->count; i++)
        if (strcmp(evdev->opened[i].path, path) == 0)
            return;
    int file = evdev->given.open(evdev->given.context, path);
    if (file < 0) {
        evdev->was_refused |= errno == EACCES || errno == EPERM;
        return;
    }
    OpenDevice *opened = &evdev->opened[evdev->count++];
    opened->file = file;
    snprintf(opened->path, PATH_SIZE, "%s", path);
    if (!device_open(&opened->device, file) || !is_useful(&opened->device) || !watch(evdev, file))
        remove_device(evdev, evdev->count - 1);
}

/* A new node refuses us until udev has given it its group, which is a change of attributes.
 * The folder itself is missing while a machine has no input devices at all. */
static void add_devices(Evdev *evdev)
{
    if (inotify_add_watch(evdev->inotify, EVDEV_FOLDER, IN_CREATE | IN_ATTRIB | IN_DELETE_SELF) < 0)
        inotify_add_watch(evdev->inotify, "/dev", IN_CREATE);
    glob_t found = {0};
    glob(EVDEV_PATTERN, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        add_device(evdev, found.gl_pathv[i]);
    globfree(&found);
}

Evdev *evdev_open(const EvdevOptions *options)
{
    Evdev *evdev = calloc(1, sizeof *evdev);
    if (!evdev)
        return NULL;
    evdev->given = *options;
    evdev->epoll = epoll_create1(EPOLL_CLOEXEC);
    if (evdev->epoll < 0) {
        free(evdev);
        return NULL;
    }
    /* A user can run out of inotify instances, and then does without hot-plug. */
    evdev->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    watch(evdev, evdev->inotify);
    add_devices(evdev);
    return evdev;
}

void evdev_close(Evdev *evdev)
{
    if (!evdev)
        return;
    while (evdev->count > 0)
        remove_device(evdev, 0);
    if (evdev->inotify >= 0)
        close(evdev->inotify);
    close(evdev->epoll);
    free(evdev);
}

bool evdev_is_locked_out(const Evdev *evdev)
{
    for (int i = 0; i < evdev->count; i++)
        if (evdev->opened[i].device.roles[ROLE_KEYBOARD])
            return false;
    return evdev->was_refused;
}

int evdev_descriptor(const Evdev *evdev)
{
    return evdev->epoll;
}

/* Whether the key is down on any device, as of the last event read. */
static bool is_down(const Evdev *evdev, unsigned key)
{
    for (int i = 0; i < evdev->count; i++)
        if (device_has_key_down(&evdev->opened[i].device, key))
            return true;
    return false;
}

/* 1 for F1 and so on up to F12, or 0 for any other key. */
static int function_number(unsigned key)
{
    if (key >= KEY_F1 && key <= KEY_F10)
        return (int)(key - KEY_F1) + 1;
    return key == KEY_F11 ? 11 : key == KEY_F12 ? 12 : 0;
}

static void press(Evdev *evdev, Key key, bool repeats, Input *input, SystemKeys *system)
{
    bool control = is_down(evdev, KEY_LEFTCTRL) || is_down(evdev, KEY_RIGHTCTRL);
    bool alt_graph = is_down(evdev, KEY_RIGHTALT), alt = alt_graph || is_down(evdev, KEY_LEFTALT);
    bool shift = is_down(evdev, KEY_LEFTSHIFT) || is_down(evdev, KEY_RIGHTSHIFT);
    char typed =
        keymap_type(evdev->given.console, key, (Modifiers){shift, alt_graph, evdev->caps_lock});
    char text = control ? '\0' : typed;
    if (repeats) {
        input_add_key(input, KEYCODE_NONE, text);
        return;
    }
    evdev->caps_lock ^= key == KEY_CAPSLOCK;
    if (alt && function_number(key))
        system->terminal = function_number(key);
    else if (control && (typed == 'c' || key == KEY_C))
        system->interrupt = true;
    else
        input_add_key(input, key, text);
}

/* Returns false if the device is gone. After SYN_DROPPED, libevdev makes up the events that bring
 * its state into line with the kernel's, but only if it is asked for them. */
static bool read_device(Evdev *evdev, Device *device, Input *input, SystemKeys *system)
{
    for (bool is_syncing = false;;) {
        struct input_event event;
        int status = libevdev_next_event(
            device->state, is_syncing ? LIBEVDEV_READ_FLAG_SYNC : LIBEVDEV_READ_FLAG_NORMAL,
            &event);
        if (status < 0 && !(is_syncing && status == -EAGAIN))
            return status == -EAGAIN;
        is_syncing = status == LIBEVDEV_READ_STATUS_SYNC;
        Key key = status < 0 ? KEYCODE_NONE
                             : device_take_event(device, &event, &evdev->given.sensitivity, input);
        if (key)
            press(evdev, key, event.value == 2, input, system);
    }
}

/* Only the nodes that are named are tried, since closing a useless one takes the kernel a while. */
static void add_named(Evdev *evdev, const char *news, ssize_t size)
{
    for (ssize_t place = 0; place < size;) {
        const struct inotify_event *event = (const void *)(news + place);
        char path[PATH_SIZE];
        if (!event->len || strcmp(event->name, "input") == 0)
            add_devices(evdev);
        else if (snprintf(path, sizeof path, EVDEV_FOLDER "/%s", event->name) < PATH_SIZE &&
                 fnmatch(EVDEV_PATTERN, path, 0) == 0)
            add_device(evdev, path);
        place += (ssize_t)(sizeof *event + event->len);
    }
}

SystemKeys evdev_read(Evdev *evdev, Input *input)
{
    SystemKeys system = {0};
    if (epoll_wait(evdev->epoll, &(struct epoll_event){0}, 1, 0) > 0) {
        /* Hot-plug news is read first, and acted on only after lost devices are removed. So a
         * device that has taken the path of a lost one is found. */
        _Alignas(struct inotify_event) char news[4096];
        ssize_t size = read(evdev->inotify, news, sizeof news);
        for (int i = evdev->count - 1; i >= 0; i--)
            if (!read_device(evdev, &evdev->opened[i].device, input, &system))
                remove_device(evdev, i);
        add_named(evdev, news, size);
    }
    input->down = 0;
    for (unsigned key = 0; key < KEYCODE_LIMIT; key++)
        if (bindings_find(input->bindings, key) && is_down(evdev, key))
            input->down |= bindings_find(input->bindings, key);
    input->sticks = (Sticks){0};
    for (int i = 0; i < evdev->count; i++)
        device_add_sticks(&evdev->opened[i].device, &evdev->given.sensitivity, input);
    return system;
}

bool evdev_has_key_down(const Evdev *evdev)
{
    for (unsigned key = 0; key < KEYCODE_MOUSE_LEFT; key++)
        if (is_down(evdev, key))
            return true;
    return false;
}
