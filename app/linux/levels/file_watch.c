#include "app/linux/levels/file_watch.h"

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

/* There is no IN_MODIFY, so a file that is being written is reported only when it is closed. */
static const uint32_t EVENTS =
    IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB | IN_MOVE_SELF | IN_ONLYDIR;

enum { QUIET_MS = 20, QUIET_TRIES = 10 };

static const char ANY_NAME[] = "";

static uint32_t slot_of(int folder, const char *name)
{
    uint32_t hash = hash_word(0, folder);
    for (; *name; name++)
        hash = hash_word(hash, tolower((unsigned char)*name));
    return hash % FILE_WATCH_SLOTS;
}

/* Returns false only if the system has no room, and not if `folder` is gone or is a file. */
static bool watch_name(FileWatch *watch, const char *folder, const char *name)
{
    int number = inotify_add_watch(watch->file, *folder ? folder : "/", EVENTS);
    if (number >= 0)
        watch->is_watched[slot_of(number, name)] = true;
    return number >= 0 || (errno != ENOSPC && errno != EBADF);
}

/* Watches the last component of `path`, or else the first that is missing. It overwrites `path`. */
static bool watch_path(FileWatch *watch, char *path)
{
    char folder[PATH_MAX];
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        if (slash == path || any_case_find(path, folder))
            return watch_name(watch, slash == path ? path : folder, slash + 1);
    }
    return true;
}

/* An input may be a folder, whose every entry counts, or a symbolic link, whose target counts too.
 */
static bool watch_input(FileWatch *watch, const char *input)
{
    char found[PATH_MAX], path[PATH_MAX];
    if (any_case_find(input, found) && realpath(found, path) &&
        !(watch_name(watch, path, ANY_NAME) && watch_path(watch, path)))
        return false;
    snprintf(path, sizeof path, "%s", input);
    return watch_path(watch, path);
}

void file_watch_open(FileWatch *watch)
{
    memset(watch->is_watched, 0, sizeof watch->is_watched);
    watch->file = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
}

bool file_watch_add(FileWatch *watch, const BakeInputs *inputs)
{
    size_t offset = 0;
    for (const char *path; (path = bake_inputs_next(inputs, &offset, &(InputState){0}));)
        if (!watch_input(watch, path))
            return false;
    return true;
}

/* An event with no name is about a folder itself, or says that events were lost. */
static bool read_events(const FileWatch *watch)
{
    _Alignas(struct inotify_event) char events[1 << 14];
    bool matters = false;
    ssize_t size = read(watch->file, events, sizeof events);
    for (ssize_t offset = 0; offset < size;) {
        const struct inotify_event *event = (const void *)(events + offset);
        matters |= !event->len || watch->is_watched[slot_of(event->wd, event->name)] ||
                   watch->is_watched[slot_of(event->wd, ANY_NAME)];
        offset += (ssize_t)(sizeof *event + event->len);
    }
    return matters;
}

bool file_watch_read(const FileWatch *watch)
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

void file_watch_close(const FileWatch *watch)
{
    if (watch->file >= 0)
        close(watch->file);
}
