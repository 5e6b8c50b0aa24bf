#include "app/linux/walk.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "app/linux/loop.h"
#include "app/message.h"

typedef struct Walk {
    LoopOptions loop;
    char error[DISPLAY_ERROR_SIZE];
    char fallback[DISPLAY_ERROR_SIZE + 32]; /* why DISPLAY_AUTO is not on KMS, or empty */
} Walk;

/* Returns NULL with no error if DISPLAY_AUTO finds nothing. */
static Seat *open_seat(Walk *walk)
{
    const WalkOptions *options = walk->loop.walk;
    SeatOptions seat_options = {.size = {options->renderer.width, options->renderer.height},
                                .vga = options->renderer.vga,
                                .card = options->card,
                                .wish = options->wish,
                                .may_borrow = options->display == DISPLAY_KMS,
                                .settings = options->settings,
                                .signals = walk->loop.signals,
                                .error = walk->error};
    if (options->display != DISPLAY_TERMINAL && !*walk->fallback) {
        Seat *seat = seat_open_console(&seat_options);
        if (seat || options->display == DISPLAY_KMS)
            return seat;
        snprintf(walk->fallback, sizeof walk->fallback, "drawing in the terminal: %s", walk->error);
        walk->loop.greeting = walk->fallback;
        *walk->error = '\0';
    }
    if (seat_has_terminal())
        return seat_open_terminal(&seat_options);
    if (options->display == DISPLAY_TERMINAL)
        snprintf(walk->error, sizeof walk->error,
                 "--display terminal needs standard input and output to be a terminal that can "
                 "draw; over ssh, add -t");
    return NULL;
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
        end = loop_run(&walk->loop);
        seat->functions->close(seat);
    }
    signals_close(walk->loop.signals);
    /* A greeting is soon gone, and a command in it cannot be typed while it is shown. */
    if (seat && walk->loop.greeting)
        message_note("%s", walk->loop.greeting);
    walk->loop.greeting = NULL;
    return end;
}

WalkEnd walk(const Level *level, Game *game, const WalkOptions *options)
{
    Signals signals;
    Walk state = {.loop = {.level = level, .game = game, .walk = options, .signals = &signals}};
    LoopEnd end;
    do {
        end = sit(&state);
        if (end.signal)
            session_save(options->session);
        if (end.signal)
            raise(end.signal); /* ends or stops the program, now that the seat is given back */
    } while (end.signal == SIGTSTP || end.signal == SIGCONT);

    if (!end.failed)
        return WALK_LEFT;
    if (!*state.error)
        return WALK_NO_DISPLAY;
    message_error("%s", state.error);
    return WALK_FAILED;
}
