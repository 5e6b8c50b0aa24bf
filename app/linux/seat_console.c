#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/linux/clock.h"
#include "app/linux/guardian.h"
#include "app/linux/seat.h"
#include "app/linux/virtual_terminal.h"
#include "input/evdev.h"
#include "render/display/kms.h"

static const int64_t RELEASE_WAIT = 5000000000; /* a key that is down for longer is stuck */

typedef struct ConsoleSeat {
    Seat seat;
    Vt vt;
    Evdev *evdev; /* NULL while another terminal is on the screen */
    char *error;
} ConsoleSeat;

static bool fail(char *error, const char *what, int code)
{
    snprintf(error, DISPLAY_ERROR_SIZE, "%s: %s", what, strerror(code));
    return false;
}

/* Both groups are named, so that nobody has to log in again twice. */
static bool refuse(char *error, const char *devices)
{
    snprintf(error, DISPLAY_ERROR_SIZE,
             "no permission to use %s; run \"sudo usermod -aG video,input $USER\" and log in again",
             devices);
    return false;
}

static bool open_input(ConsoleSeat *console)
{
    console->evdev = evdev_open();
    if (console->evdev) {
        console->seat.input_file = evdev_descriptor(console->evdev);
        return true;
    }
    return errno == EACCES ? refuse(console->error, "the keyboard in /dev/input")
                           : fail(console->error, "cannot find a keyboard in /dev/input", errno);
}

/* What is typed on another terminal is none of our business. */
static void step_back(ConsoleSeat *console)
{
    kms_release(console->seat.display);
    evdev_close(console->evdev);
    console->evdev = NULL;
    console->seat.input_file = -1;
}

/* Anyone can send these signals, so the kernel is asked where we stand. */
static bool handle_signal(Seat *seat, int number)
{
    ConsoleSeat *console = (ConsoleSeat *)seat;
    if (number == VT_LEAVE_SIGNAL) {
        step_back(console);
        vt_allow_switch(&console->vt);
    }
    if (console->evdev || !vt_is_on_screen(&console->vt))
        return true;
    return open_input(console) && kms_acquire(seat->display);
}

static bool read_input(Seat *seat, Input *input, int64_t now)
{
    (void)now;
    ConsoleSeat *console = (ConsoleSeat *)seat;
    if (!console->evdev) {
        *input = (Input){.bindings = input->bindings};
        return true;
    }
    SystemKeys keys = evdev_read(console->evdev, input);
    if (keys.terminal)
        vt_switch_to(&console->vt, keys.terminal);
    if (keys.interrupt)
        raise(SIGINT);
    return evdev_has_keyboard(console->evdev) ||
           fail(console->error, "the last keyboard has been unplugged", ENODEV);
}

/* A key that is still down would go on repeating into the shell. */
static void wait_for_releases(Evdev *evdev)
{
    Input ignored = {.bindings = &default_bindings};
    struct pollfd readable = {.fd = evdev_descriptor(evdev), .events = POLLIN};
    int64_t deadline = clock_now() + RELEASE_WAIT;
    evdev_read(evdev, &ignored);
    while (evdev_has_key_down(evdev) && clock_now() < deadline) {
        poll(&readable, 1, 100);
        evdev_read(evdev, &ignored);
    }
}

static void give_back(ConsoleSeat *console)
{
    evdev_close(console->evdev);
    if (console->seat.display)
        console->seat.display->functions->close(console->seat.display);
    guardian_finish();
    vt_close(&console->vt);
}

static void close_seat(Seat *seat)
{
    ConsoleSeat *console = (ConsoleSeat *)seat;
    if (console->evdev)
        wait_for_releases(console->evdev);
    give_back(console);
    free(console);
}

/* The console is changed only once there is a screen to draw on and a keyboard to leave by. */
static bool take_devices(ConsoleSeat *console, const SeatOptions *options)
{
    console->seat.display = kms_open(options->size, console->error);
    if (!console->seat.display)
        return errno == EACCES && refuse(console->error, "the screen in /dev/dri");
    if (!open_input(console))
        return false;
    signals_catch(options->signals, VT_LEAVE_SIGNAL);
    signals_catch(options->signals, VT_RETURN_SIGNAL);
    if (!vt_take(&console->vt))
        return fail(console->error, console->vt.path, errno);
    if (vt_is_on_screen(&console->vt))
        return kms_acquire(console->seat.display);
    step_back(console);
    return true;
}

static bool take(ConsoleSeat *console, const SeatOptions *options)
{
    const char *refusal = vt_open(&console->vt);
    if (refusal) {
        snprintf(console->error, DISPLAY_ERROR_SIZE, "%s", refusal);
        return false;
    }
    if (!guardian_start(vt_restore, &console->vt)) {
        fail(console->error, "cannot start a process to guard the console", errno);
        vt_close(&console->vt);
        return false;
    }
    if (take_devices(console, options))
        return true;
    give_back(console);
    return false;
}

Seat *seat_open_console(const SeatOptions *options)
{
    static const SeatFunctions FUNCTIONS = {read_input, handle_signal, close_seat};
    ConsoleSeat *console = malloc(sizeof *console);
    if (!console) {
        fail(options->error, "cannot take the console", errno);
        return NULL;
    }
    *console = (ConsoleSeat){.seat = {.functions = &FUNCTIONS}, .error = options->error};
    if (take(console, options))
        return &console->seat;
    free(console);
    return NULL;
}
