/* Through libseat. The manager mutes the terminal, and restores it however we end. */
#include <errno.h>
#include <libseat.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/linux/seat/access.h"

enum { OPENED_LIMIT = 128, WELCOME_WAIT_MS = 5000 };

typedef struct Opened {
    int file, id;
} Opened;

typedef struct Managed {
    Access access;
    struct libseat *seat;
    bool is_here, is_leaving;
    int count;
    Opened opened[OPENED_LIMIT];
} Managed;

static int open_device(void *access, const char *path)
{
    Managed *managed = access;
    Opened device = {-1, -1};
    errno = EMFILE;
    if (managed->count < OPENED_LIMIT)
        device.id = libseat_open_device(managed->seat, path, &device.file);
    if (device.id < 0)
        return -1;
    managed->opened[managed->count++] = device;
    return device.file;
}

static void close_device(void *access, int file)
{
    Managed *managed = access;
    for (int i = 0; i < managed->count; i++) {
        if (managed->opened[i].file == file) {
            libseat_close_device(managed->seat, managed->opened[i].id);
            managed->opened[i] = managed->opened[--managed->count];
            break;
        }
    }
    close(file);
}

static bool take(Access *access)
{
    (void)access;
    return true;
}

static Presence presence(Access *access, int signal)
{
    (void)signal;
    Managed *managed = (Managed *)access;
    if (libseat_dispatch(managed->seat, 0) < 0)
        return PRESENCE_LOST;
    return managed->is_leaving ? PRESENCE_LEAVING
           : managed->is_here  ? PRESENCE_HERE
                               : PRESENCE_AWAY;
}

static void let_go(Access *access)
{
    Managed *managed = (Managed *)access;
    managed->is_leaving = false;
    libseat_disable_seat(managed->seat);
}

static void switch_to(Access *access, int number)
{
    libseat_switch_session(((Managed *)access)->seat, number);
}

static void end(Access *access)
{
    libseat_close_seat(((Managed *)access)->seat);
    free(access);
}

static void note_return(struct libseat *seat, void *context)
{
    (void)seat;
    ((Managed *)context)->is_here = true;
}

static void note_leaving(struct libseat *seat, void *context)
{
    (void)seat;
    Managed *managed = context;
    managed->is_here = false;
    managed->is_leaving = true;
}

Access *access_open_managed(void)
{
    static const AccessFunctions FUNCTIONS = {open_device, close_device, take, presence,
                                              let_go,      switch_to,    end};
    static struct libseat_seat_listener listener = {note_return, note_leaving};
    libseat_set_log_level(LIBSEAT_LOG_LEVEL_SILENT);
    Managed *managed = calloc(1, sizeof *managed);
    if (managed)
        managed->seat = libseat_open_seat(&listener, managed);
    if (!managed || !managed->seat) {
        free(managed);
        return NULL;
    }
    managed->access = (Access){&FUNCTIONS, libseat_get_fd(managed->seat)};
    while (!managed->is_here && libseat_dispatch(managed->seat, WELCOME_WAIT_MS) > 0) {
    }
    if (managed->is_here)
        return &managed->access;
    end(&managed->access);
    return NULL;
}
