/* Device access through libseat. The seat manager mutes the terminal, and restores it however this
 * process ends. */
#include <errno.h>
#include <libseat.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/linux/seat/access.h"

enum { OPENED_LIMIT = 128, ENABLE_WAIT_MS = 5000 };

typedef struct ManagedDevice {
    int file, id;
} ManagedDevice;

typedef struct ManagedAccess {
    Access access;
    struct libseat *seat;
    bool is_active, is_leaving;
    int count;
    ManagedDevice opened[OPENED_LIMIT];
} ManagedAccess;

static int open_device(void *access, const char *path)
{
    ManagedAccess *managed = access;
    ManagedDevice device = {-1, -1};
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
    ManagedAccess *managed = access;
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

static SeatState seat_state(Access *access, int signal)
{
    (void)signal;
    ManagedAccess *managed = (ManagedAccess *)access;
    if (libseat_dispatch(managed->seat, 0) < 0)
        return SEAT_LOST;
    return managed->is_leaving ? SEAT_LEAVING : managed->is_active ? SEAT_ACTIVE : SEAT_INACTIVE;
}

static void allow_switch(Access *access)
{
    ManagedAccess *managed = (ManagedAccess *)access;
    managed->is_leaving = false;
    libseat_disable_seat(managed->seat);
}

static void switch_to(Access *access, int number)
{
    libseat_switch_session(((ManagedAccess *)access)->seat, number);
}

static void end(Access *access)
{
    libseat_close_seat(((ManagedAccess *)access)->seat);
    free(access);
}

static void note_enabled(struct libseat *seat, void *context)
{
    (void)seat;
    ((ManagedAccess *)context)->is_active = true;
}

static void note_disabled(struct libseat *seat, void *context)
{
    (void)seat;
    ManagedAccess *managed = context;
    managed->is_active = false;
    managed->is_leaving = true;
}

Access *access_open_managed(void)
{
    static const AccessFunctions FUNCTIONS = {open_device,  close_device, take, seat_state,
                                              allow_switch, switch_to,    end};
    static struct libseat_seat_listener listener = {note_enabled, note_disabled};
    libseat_set_log_level(LIBSEAT_LOG_LEVEL_SILENT);
    ManagedAccess *managed = calloc(1, sizeof *managed);
    if (managed)
        managed->seat = libseat_open_seat(&listener, managed);
    if (!managed || !managed->seat) {
        free(managed);
        return NULL;
    }
    managed->access = (Access){&FUNCTIONS, libseat_get_fd(managed->seat)};
    while (!managed->is_active && libseat_dispatch(managed->seat, ENABLE_WAIT_MS) > 0) {
    }
    if (managed->is_active)
        return &managed->access;
    end(&managed->access);
    return NULL;
}
