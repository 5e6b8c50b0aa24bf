#include "app/linux/viewer/walk.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "app/commands/commands.h"
#include "app/linux/levels/warning_list.h"
#include "app/linux/seat/window_module.h"
#include "app/linux/viewer/loop.h"
#include "app/linux/viewer/picture.h"
#include "app/platform/message.h"

typedef struct Walk {
    LoopOptions loop;
    bool has_sat;
    char error[DISPLAY_ERROR_SIZE];
    char fallback[2 * DISPLAY_ERROR_SIZE + 32]; /* why SCREEN_AUTO is in the terminal, or empty */
} Walk;

/* The console, or else a window. If there is neither, the fallback says why, and not the error. */
static Seat *open_screen(Walk *walk, const SeatOptions *options)
{
    char console_error[DISPLAY_ERROR_SIZE];
    Seat *seat = seat_open_console(options);
    memcpy(console_error, walk->error, sizeof console_error);
    *walk->error = '\0';
    if (!seat && window_module_has_desktop())
        seat = window_module_open(options);
    if (!seat) {
        snprintf(walk->fallback, sizeof walk->fallback, "drawing in the terminal: %s%s%s",
                 walk->error, *walk->error ? "; " : "", console_error);
        walk->loop.greeting = walk->fallback;
        *walk->error = '\0';
    }
    return seat;
}

/* Returns NULL with no error if SCREEN_AUTO finds nothing. */
static Seat *open_seat(Walk *walk)
{
    const Options *given = &walk->loop.runner->options;
    SeatOptions options = {
        .size = {given->width, given->height},
        .vga = given->vga,
        .card = given->card,
        .wish = {given->connector, {given->mode_width, given->mode_height}, given->mode_rate},
        .may_borrow = given->screen == SCREEN_KMS,
        .settings = walk->loop.settings,
        .signals = walk->loop.signals,
        .error = walk->error};
    if (given->screen == SCREEN_KMS)
        return seat_open_console(&options);
    if (given->screen == SCREEN_WINDOW)
        return window_module_open(&options);
    Seat *seat =
        given->screen == SCREEN_AUTO && !*walk->fallback ? open_screen(walk, &options) : NULL;
    if (seat)
        return seat;
    if (seat_has_terminal())
        return seat_open_terminal(&options);
    if (given->screen == SCREEN_TERMINAL)
        snprintf(walk->error, sizeof walk->error,
                 "--display terminal needs standard input and output to be a terminal that can "
                 "draw; over ssh, add -t");
    return NULL;
}

/* What is printed meanwhile waits in the buffer, since it would spoil the picture and be lost. */
static LoopEnd run_and_close(Seat *seat, const LoopOptions *options)
{
    char held[BUFSIZ];
    setvbuf(stderr, held, _IOFBF, sizeof held);
    LoopEnd end = loop_run(options);
    seat->functions->close(seat);
    fflush(stderr);
    setvbuf(stderr, NULL, _IONBF, 0);
    return end;
}

/* From taking a seat to giving it back. */
static LoopEnd sit(Walk *walk)
{
    LoopEnd end = {.failed = true};
    if (!signals_open(walk->loop.signals)) {
        snprintf(walk->error, sizeof walk->error, "cannot wait for signals: %s", strerror(errno));
        return end;
    }
    Seat *seat = walk->loop.seat = open_seat(walk);
    if (seat) {
        walk->has_sat = true;
        end = run_and_close(seat, &walk->loop);
    }
    signals_close(walk->loop.signals);
    /* A greeting is soon gone, and a command in it cannot be typed while it is shown. */
    if (seat && walk->loop.greeting)
        message_note("%s", walk->loop.greeting);
    walk->loop.greeting = NULL;
    warning_list_print(catalogue_current(walk->loop.catalogue));
    return end;
}

static Status shoot_instead(Session *session)
{
    char path[PICTURE_NAME_SIZE];
    picture_find_name(path);
    viewer_show_hud(session->viewer, false);
    if (!session->options->scripts.count) /* nothing has been walked */
        recording_abandon(&session->recording);
    Status status = shot_run(session, path);
    if (status == STATUS_DONE)
        message_note("there is no screen or terminal to walk on, so the view is in ./%s", path);
    return status;
}

static Status walk_on(LevelRunner *runner, Catalogue *catalogue, const Settings *settings)
{
    fflush(stdout); /* what --do printed belongs before the first frame */
    Signals signals;
    Walk walk = {.loop = {runner, catalogue, settings, .signals = &signals}};
    LoopEnd end;
    do {
        end = sit(&walk);
        if (end.signal) {
            recording_save(&runner->session->recording);
            /* This ends or stops the program, now that the seat is given back. */
            kill(end.is_for_job ? 0 : getpid(), end.signal);
        }
    } while (end.signal == SIGTSTP || end.signal == SIGCONT);

    if (!end.failed)
        return STATUS_DONE;
    if (*walk.error)
        message_error("%s", walk.error);
    return *walk.error || walk.has_sat ? STATUS_FAILED : shoot_instead(runner->session);
}

Status walk_run(const Options *options, Catalogue *catalogue, const Settings *settings)
{
    LevelRunner runner;
    Status status = level_runner_begin(&runner, options, &catalogue->levels);
    if (status == STATUS_DONE && !viewer_is_over(runner.session->viewer))
        status = walk_on(&runner, catalogue, settings);
    return level_runner_end(&runner, status);
}
