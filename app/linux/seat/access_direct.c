#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/linux/seat/access.h"
#include "app/linux/seat/guardian.h"

typedef struct Direct {
    Access access;
    Vt *vt;
    Signals *signals;
    bool is_here;
} Direct;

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
    Direct *direct = (Direct *)access;
    signals_catch(direct->signals, VT_LEAVE_SIGNAL);
    signals_catch(direct->signals, VT_RETURN_SIGNAL);
    if (!vt_take(direct->vt))
        return false;
    direct->is_here = vt_is_on_screen(direct->vt);
    return true;
}

/* Anyone can send these signals, so the kernel is asked where we stand. */
static Presence presence(Access *access, int signal)
{
    Direct *direct = (Direct *)access;
    if (signal == VT_LEAVE_SIGNAL)
        return PRESENCE_LEAVING;
    if (signal)
        direct->is_here = vt_is_on_screen(direct->vt);
    return direct->is_here ? PRESENCE_HERE : PRESENCE_AWAY;
}

static void let_go(Access *access)
{
    Direct *direct = (Direct *)access;
    vt_allow_switch(direct->vt);
    direct->is_here = vt_is_on_screen(direct->vt);
}

static void switch_to(Access *access, int number)
{
    vt_switch_to(((Direct *)access)->vt, number);
}

static void end(Access *access)
{
    guardian_finish();
    free(access);
}

Access *access_open_direct(Vt *vt, Signals *signals)
{
    static const AccessFunctions FUNCTIONS = {open_device, close_device, take, presence,
                                              let_go,      switch_to,    end};
    if (!guardian_start(vt_restore, vt))
        return NULL;
    Direct *direct = malloc(sizeof *direct);
    if (!direct) {
        guardian_finish();
        return NULL;
    }
    *direct = (Direct){.access = {&FUNCTIONS, -1}, .vt = vt, .signals = signals};
    return &direct->access;
}
