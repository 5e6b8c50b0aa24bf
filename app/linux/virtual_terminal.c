#include "app/linux/virtual_terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

/* 0 if `file` is some other kind of terminal. */
static int terminal_number(int file)
{
    unsigned device;
    if (ioctl(file, TIOCGDEV, &device) != 0 || major(device) != TTY_MAJOR)
        return 0;
    return minor(device) <= MAX_NR_CONSOLES ? (int)minor(device) : 0;
}

/* Programs started from a desktop can inherit the terminal that it runs on. */
static bool shows_text(const Vt *vt)
{
    int mode;
    return ioctl(vt->file, KDGETMODE, &mode) == 0 && mode == KD_TEXT;
}

const char *vt_open(Vt *vt)
{
    vt->file = open("/dev/tty", O_RDWR | O_CLOEXEC);
    vt->number = terminal_number(vt->file);
    if (!vt->number || !shows_text(vt)) {
        vt_close(vt);
        return "this is not a text console; for the full screen, press Ctrl+Alt+F3 at the "
               "machine, log in and start it there";
    }
    snprintf(vt->path, sizeof vt->path, "/dev/tty%d", vt->number);
    tcdrain(vt->file); /* stops a job that is in the background */
    /* A level can take long enough to bake for its user to have gone elsewhere. */
    while (ioctl(vt->file, VT_WAITACTIVE, vt->number) != 0 && errno == EINTR) {
    }
    if (ioctl(vt->file, KDGKBMODE, &vt->keyboard_mode) != 0 || vt->keyboard_mode == K_OFF)
        vt->keyboard_mode = K_UNICODE;
    return NULL;
}

bool vt_take(const Vt *vt)
{
    struct vt_mode ask_us = {
        .mode = VT_PROCESS, .relsig = VT_LEAVE_SIGNAL, .acqsig = VT_RETURN_SIGNAL};
    return ioctl(vt->file, VT_SETMODE, &ask_us) == 0 && ioctl(vt->file, KDSKBMODE, K_OFF) == 0 &&
           ioctl(vt->file, KDSETMODE, KD_GRAPHICS) == 0;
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
    if (restore_through(vt->file, vt->keyboard_mode))
        return;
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

void vt_close(const Vt *vt)
{
    if (vt->file >= 0)
        close(vt->file);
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
