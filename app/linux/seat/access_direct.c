/* Device access with no seat manager: this process handles VT switches, and has a guardian. */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/linux/seat/access.h"
#include "app/linux/seat/guardian.h"

typedef struct DirectAccess {
    Access access;
    Vt *vt;
    Signals *signals;
    bool is_active;
} DirectAccess;

static int open_device(void *access, const char *path)
{
    (void)access;
    return open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
}

static void close_device(void *access, int file)
{
    (void)access;
    close(file);
}

static bool take(Access *access)
{
    DirectAccess *direct = (DirectAccess *)access;
    signals_catch(direct->signals, VT_LEAVE_SIGNAL);
    signals_catch(direct->signals, VT_RETURN_SIGNAL);
    if (!vt_take(direct->vt))
        return false;
    direct->is_active = vt_is_on_screen(direct->vt);
    return true;
}

/* Anyone can send these signals, so the kernel is asked which terminal is on the screen. */
static SeatState seat_state(Access *access, int signal)
{
    DirectAccess *direct = (DirectAccess *)access;
    if (signal == VT_LEAVE_SIGNAL)
        return SEAT_LEAVING;
    if (signal)
        direct->is_active = vt_is_on_screen(direct->vt);
    return direct->is_active ? SEAT_ACTIVE : SEAT_INACTIVE;
}

static void allow_switch(Access *access)
{
    DirectAccess *direct = (DirectAccess *)access;
    vt_allow_switch(direct->vt);
    direct->is_active = vt_is_on_screen(direct->vt);
}

static void switch_to(Access *access, int number)
{
    vt_switch_to(((DirectAccess *)access)->vt, number);
}

static void end(Access *access)
{
    guardian_finish();
    free(access);
}

Access *access_open_direct(Vt *vt, Signals *signals)
{
    static const AccessFunctions FUNCTIONS = {open_device,  close_device, take, seat_state,
                                              allow_switch, switch_to,    end};
    if (!guardian_start(vt_restore, vt))
        return NULL;
    DirectAccess *direct = malloc(sizeof *direct);
    if (!direct) {
        guardian_finish();
        return NULL;
    }
    *direct = (DirectAccess){.access = {&FUNCTIONS, -1}, .vt = vt, .signals = signals};
    return &direct->access;
}
