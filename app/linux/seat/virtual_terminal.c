#include "app/linux/seat/virtual_terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { ANCESTOR_LIMIT = 32 };

typedef struct ProcessStatus {
    pid_t parent;
    unsigned terminal; /* its device number */
    bool is_sudo;
} ProcessStatus;

/* The number of a device's virtual terminal, or 0 for any other kind of terminal. */
static int terminal_number(unsigned device)
{
    return major(device) == TTY_MAJOR && minor(device) <= MAX_NR_CONSOLES ? (int)minor(device) : 0;
}

/* The line is "PID (NAME) STATE PARENT GROUP SESSION TERMINAL ...", and NAME may hold anything. */
static ProcessStatus read_process(pid_t id)
{
    char path[32], line[256] = "";
    snprintf(path, sizeof path, "/proc/%d/stat", id);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    char *next = file >= 0 && read(file, line, sizeof line - 1) > 0 ? strrchr(line, ')') : NULL;
    if (file >= 0)
        close(file);
    if (!next)
        return (ProcessStatus){0};
    long numbers[4];
    next += strlen(") S");
    for (int i = 0; i < 4; i++)
        numbers[i] = strtol(next, &next, 10);
    return (ProcessStatus){(pid_t)numbers[0], (unsigned)numbers[3],
                           strstr(line, " (sudo) ") != NULL};
}

/* sudo puts a pseudo-terminal between itself and its command. */
static int number_behind_sudo(void)
{
    ProcessStatus own = read_process(getpid()), ancestor = own;
    for (int i = 0; i < ANCESTOR_LIMIT && ancestor.parent && ancestor.terminal == own.terminal; i++)
        ancestor = read_process(ancestor.parent);
    return ancestor.is_sudo && geteuid() == 0 ? terminal_number(ancestor.terminal) : 0;
}

static bool open_as(Vt *vt, int number, const char *path)
{
    vt->number = number;
    snprintf(vt->path, sizeof vt->path, "/dev/tty%d", number);
    vt->file = open(path ? path : vt->path, O_RDWR | O_NOCTTY | O_CLOEXEC);
    return vt->file >= 0;
}

/* Programs started from a desktop can inherit the terminal that it runs on. */
static bool shows_text(const Vt *vt)
{
    int mode;
    return ioctl(vt->file, KDGETMODE, &mode) == 0 && mode == KD_TEXT;
}

static const char NOT_A_CONSOLE[] = "this is not a text console; for the full screen, press "
                                    "Ctrl+Alt+F3 at the machine, log in and start it there";

/* Finds a free terminal, through /dev/tty0, which is whichever is on the screen. Returns NULL, or
 * why it cannot. */
static const char *borrow(Vt *vt)
{
    if (geteuid() != 0)
        return "this is not a text console; start it on one, or with sudo to borrow one";
    if (!open_as(vt, 0, NULL))
        return "this is not a text console, and there is no /dev/tty0 to borrow one through";
    struct vt_stat state;
    int unused = -1;
    bool is_free = shows_text(vt) && ioctl(vt->file, VT_GETSTATE, &state) == 0;
    ioctl(vt->file, VT_OPENQRY, &unused);
    vt_close(vt);
    if (!is_free)
        return "a desktop or another program has the screen; press Ctrl+Alt+F3 at the machine";
    vt->came_from = state.v_active;
    return unused > 0 && open_as(vt, unused, NULL) ? NULL : "all virtual terminals are in use";
}

static const char *wait_for_turn(const Vt *vt)
{
    if (!shows_text(vt))
        return NOT_A_CONSOLE;
    tcdrain(vt->file); /* stops a job that is in the background */
    /* A level can take long enough to bake for its user to have gone elsewhere. */
    while (ioctl(vt->file, VT_WAITACTIVE, vt->number) != 0 && errno == EINTR) {
    }
    return NULL;
}

const char *vt_open(Vt *vt, bool may_borrow)
{
    *vt = (Vt){.file = -1};
    int own = terminal_number(read_process(getpid()).terminal);
    int number = own ? own : number_behind_sudo();
    const char *refusal = NOT_A_CONSOLE;
    if (number && open_as(vt, number, own ? "/dev/tty" : NULL))
        refusal = wait_for_turn(vt);
    else if (may_borrow)
        refusal = borrow(vt);
    if (refusal)
        vt_close(vt);
    else if (ioctl(vt->file, KDGKBMODE, &vt->keyboard_mode) != 0 || vt->keyboard_mode == K_OFF)
        vt->keyboard_mode = K_UNICODE;
    return refusal;
}

bool vt_take(const Vt *vt)
{
    struct vt_mode ask_us = {
        .mode = VT_PROCESS, .relsig = VT_LEAVE_SIGNAL, .acqsig = VT_RETURN_SIGNAL};
    return ioctl(vt->file, VT_SETMODE, &ask_us) == 0 && ioctl(vt->file, KDSKBMODE, K_OFF) == 0 &&
           ioctl(vt->file, KDSETMODE, KD_GRAPHICS) == 0 &&
           (!vt->came_from || ioctl(vt->file, VT_ACTIVATE, vt->number) == 0);
}

static bool restore_through(int file, int keyboard_mode)
{
    struct vt_mode automatic = {.mode = VT_AUTO};
    tcflush(file, TCIFLUSH);
    return ioctl(file, KDSKBMODE, keyboard_mode) == 0 && ioctl(file, VT_SETMODE, &automatic) == 0 &&
           ioctl(file, KDSETMODE, KD_TEXT) == 0;
}

void vt_restore(void *context)
{
    const Vt *vt = context;
    if (restore_through(vt->file, vt->keyboard_mode)) {
        if (vt->came_from && vt_is_on_screen(vt))
            vt_switch_to(vt, vt->came_from);
        return;
    }
    /* The session has ended and hung the terminal up. A new session gets it by opening it, and
     * only a process that leads no group can start one. */
    pid_t child = fork();
    if (child == 0) {
        setsid();
        _exit(!restore_through(open(vt->path, O_RDWR | O_CLOEXEC), vt->keyboard_mode));
    }
    if (child > 0)
        waitpid(child, NULL, 0);
}

void vt_close(Vt *vt)
{
    if (vt->file >= 0)
        close(vt->file);
    vt->file = -1;
}

bool vt_is_on_screen(const Vt *vt)
{
    struct vt_stat state;
    return ioctl(vt->file, VT_GETSTATE, &state) == 0 && state.v_active == vt->number;
}

void vt_switch_to(const Vt *vt, int number)
{
    ioctl(vt->file, VT_ACTIVATE, number);
}

void vt_allow_switch(const Vt *vt)
{
    ioctl(vt->file, VT_RELDISP, 1);
}
