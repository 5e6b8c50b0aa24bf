#include "app/linux/levels/watch.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "data/import/files/any_case.h"
#include "data/math/hash.h"

/* A file that is being written is heard of when it is closed. */
static const uint32_t EVENTS =
    IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB | IN_MOVE_SELF | IN_ONLYDIR;

enum { QUIET_MS = 20, QUIET_TRIES = 10 };

static const char ANY_NAME[] = "";

static uint32_t slot_of(int folder, const char *name)
{
    uint32_t hash = hash_word(0, folder);
    for (; *name; name++)
        hash = hash_word(hash, tolower((unsigned char)*name));
    return hash % WATCH_SLOTS;
}

/* Returns false only if the system has no room, and not if `folder` is gone or is a file. */
static bool heed(Watch *watch, const char *folder, const char *name)
{
    int number = inotify_add_watch(watch->file, *folder ? folder : "/", EVENTS);
    if (number >= 0)
        watch->heeds[slot_of(number, name)] = true;
    return number >= 0 || (errno != ENOSPC && errno != EBADF);
}

/* Heeds the last part of `path`, or else the first that is missing. It cuts `path` up. */
static bool heed_path(Watch *watch, char *path)
{
    char folder[PATH_MAX];
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        if (slash == path || any_case_find(path, folder))
            return heed(watch, slash == path ? path : folder, slash + 1);
    }
    return true;
}

/* It may be a folder, or a link. */
static bool heed_input(Watch *watch, const char *input)
{
    char found[PATH_MAX], path[PATH_MAX];
    if (any_case_find(input, found) && realpath(found, path) &&
        !(heed(watch, path, ANY_NAME) && heed_path(watch, path)))
        return false;
    snprintf(path, sizeof path, "%s", input);
    return heed_path(watch, path);
}

void watch_open(Watch *watch)
{
    memset(watch->heeds, 0, sizeof watch->heeds);
    watch->file = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
}

bool watch_add(Watch *watch, const BakeInputs *inputs)
{
    size_t place = 0;
    for (const char *path; (path = bake_inputs_next(inputs, &place, &(InputState){0}));)
        if (!heed_input(watch, path))
            return false;
    return true;
}

/* An event with no name is about a folder itself, or says that events were lost. */
static bool read_events(const Watch *watch)
{
    _Alignas(struct inotify_event) char events[1 << 14];
    bool matters = false;
    ssize_t size = read(watch->file, events, sizeof events);
    for (ssize_t place = 0; place < size;) {
        const struct inotify_event *event = (const void *)(events + place);
        matters |= !event->len || watch->heeds[slot_of(event->wd, event->name)] ||
                   watch->heeds[slot_of(event->wd, ANY_NAME)];
        place += (ssize_t)(sizeof *event + event->len);
    }
    return matters;
}

bool watch_read(const Watch *watch)
{
    if (!read_events(watch))
        return false;
    for (int i = 0; i < QUIET_TRIES; i++) {
        poll(NULL, 0, QUIET_MS);
        if (!read_events(watch))
            break;
    }
    return true;
}

void watch_close(const Watch *watch)
{
    if (watch->file >= 0)
        close(watch->file);
}
