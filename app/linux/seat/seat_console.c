/* The seat on a text console: KMS and evdev, let go and taken again at each switch of VT. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/linux/os/clock.h"
#include "app/linux/seat/cards.h"
#include "app/linux/seat/seat.h"
#include "input/evdev/evdev.h"
#include "render/display/kms/kms.h"

static const int64_t RELEASE_WAIT = 5000000000; /* a key that is down for longer is stuck */

typedef struct ConsoleSeat {
    Seat seat;
    SeatOptions given;
    Vt vt;
    Access *access;
    Card card;
    Evdev *evdev; /* NULL while another terminal is on the screen */
    bool was_refused;
} ConsoleSeat;

static bool fail(const ConsoleSeat *console, const char *what)
{
    snprintf(console->given.error, DISPLAY_ERROR_SIZE, "%s: %s", what, strerror(errno));
    return false;
}

static bool refuse(ConsoleSeat *console, const char *devices)
{
    snprintf(console->given.error, DISPLAY_ERROR_SIZE, "no permission to use %s; " PERMISSION_FIX,
             devices);
    console->was_refused = true;
    return false;
}

static bool open_input(ConsoleSeat *console)
{
    const AccessFunctions *access = console->access->functions;
    Sensitivity sensitivity = console->given.sensitivity;
    sensitivity.screen_turns = kms_output_turns(&console->card.output);
    console->evdev = evdev_open(&(EvdevOptions){access->open, access->close, console->access,
                                                sensitivity, console->vt.file});
    if (!console->evdev)
        return fail(console, "cannot wait for input");
    console->seat.input_file = evdev_descriptor(console->evdev);
    return true;
}

static void close_input(ConsoleSeat *console)
{
    evdev_close(console->evdev);
    console->evdev = NULL;
    console->seat.input_file = -1;
}

/* The screen is released before the switch is allowed, or a desktop would find it taken. The input
 * devices are closed too, so that nothing typed on another terminal is read. */
static bool follow_switches(Seat *seat, int signal)
{
    ConsoleSeat *console = (ConsoleSeat *)seat;
    Access *access = console->access;
    SeatState seat_state = access->functions->seat_state(access, signal);
    if (seat_state == SEAT_ACTIVE) {
        kms_acquire(seat->display);
        return console->evdev || open_input(console);
    }
    if (console->evdev)
        kms_release(seat->display);
    close_input(console);
    if (seat_state == SEAT_LEAVING)
        access->functions->allow_switch(access);
    return seat_state != SEAT_LOST || fail(console, "the seat manager has gone");
}

static bool read_input(Seat *seat, Input *input, int64_t now)
{
    (void)now;
    ConsoleSeat *console = (ConsoleSeat *)seat;
    if (!follow_switches(seat, 0))
        return false;
    if (!console->evdev) {
        *input = (Input){input->bindings, .is_typing = input->is_typing};
        return true;
    }
    SystemKeys keys = evdev_read(console->evdev, input);
    if (keys.terminal)
        console->access->functions->switch_to(console->access, keys.terminal);
    if (keys.interrupt)
        raise(SIGINT);
    return true;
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
    Access *access = console->access;
    close_input(console);
    if (console->seat.display)
        console->seat.display->functions->close(console->seat.display);
    console->seat.display = NULL;
    if (console->card.file >= 0)
        access->functions->close(access, console->card.file);
    access->functions->end(access);
}

static void close_seat(Seat *seat)
{
    ConsoleSeat *console = (ConsoleSeat *)seat;
    if (console->evdev)
        wait_for_releases(console->evdev);
    give_back(console);
    vt_close(&console->vt);
    free(console);
}

/* The console is changed only once there is a screen to draw on, and no keyboard out of reach. */
static bool take_devices(ConsoleSeat *console)
{
    const SeatOptions *given = &console->given;
    const kl_screen_def *def = given->def;
    const KmsRequest request = {
        def->connector, {def->mode_width, def->mode_height}, .rate = def->mode_rate};
    KmsOutcome outcome =
        cards_search(&console->card, console->access, def->card, &request, given->error);
    if (outcome != KMS_FOUND)
        return outcome == KMS_DENIED && refuse(console, "the screen in /dev/dri");
    if (!open_input(console))
        return false;
    if (evdev_is_locked_out(console->evdev))
        return refuse(console, "the keyboard in " EVDEV_FOLDER);
    KmsOptions options = {console->card.file, request, given->size, def->renderer.vga,
                          given->error};
    console->seat.display = kms_open(&options, &console->card.output);
    if (!console->seat.display)
        return false;
    return console->access->functions->take(console->access) || fail(console, console->vt.path);
}

static bool take_through(ConsoleSeat *console, Access *access)
{
    console->access = access;
    console->seat.manager_file = access->manager_file;
    console->card.file = -1;
    if (take_devices(console))
        return true;
    give_back(console);
    return false;
}

/* A seat manager comes second, because it changes the console before anything can be checked. */
static bool take(ConsoleSeat *console)
{
    Access *access = access_open_direct(&console->vt, console->given.signals);
    if (!access)
        return fail(console, "cannot start a process to guard the console");
    if (take_through(console, access))
        return true;
    access = console->was_refused ? access_open_managed() : NULL;
    return access && take_through(console, access);
}

Seat *seat_open_console(const SeatOptions *options)
{
    static const SeatFunctions FUNCTIONS = {
        .read = read_input, .handle_signal = follow_switches, .close = close_seat};
    ConsoleSeat *console = malloc(sizeof *console);
    if (!console) {
        snprintf(options->error, DISPLAY_ERROR_SIZE, "out of memory");
        return NULL;
    }
    *console = (ConsoleSeat){.seat = {&FUNCTIONS, .kind = KL_SCREEN_KMS}, .given = *options};
    const char *refusal = vt_open(&console->vt, options->def->kind == KL_SCREEN_KMS);
    if (refusal)
        snprintf(options->error, DISPLAY_ERROR_SIZE, "%s", refusal);
    else if (take(console))
        return &console->seat;
    vt_close(&console->vt);
    free(console);
    return NULL;
}
