/* A display and the input devices that go with it, taken from the system and given back together.
 * Nothing may be printed while a seat is open: it would not be seen. */
#pragma once

#include "app/linux/os/signals.h"
#include "app/linux/viewer/settings.h"
#include "render/display/kms/kms_output.h"

typedef struct SeatOptions {
    PixelSize size; /* of the frames, or 0 by 0 for the display's own */
    bool vga;
    const char *card; /* as for cards_search() */
    KmsWish wish;
    bool may_borrow; /* a virtual terminal that we were not started on */
    const Settings *settings;
    Signals *signals; /* the seat catches those that it needs */
    char *error;      /* DISPLAY_ERROR_SIZE bytes, written at any failure, now or later */
} SeatOptions;

typedef struct Seat Seat;

/* Those that return a bool return false if the seat has failed. Times are as in display.h. */
typedef struct SeatFunctions {
    bool (*read)(Seat *seat, Input *input, int64_t now); /* never blocks */
    bool (*handle_signal)(Seat *seat, int number);       /* if the seat catches any */
    void (*close)(Seat *seat);
    void (*rest)(Seat *seat, int64_t time); /* waits for input, if it has no file to wait on */
} SeatFunctions;

/* The first member of each kind of seat. */
struct Seat {
    const SeatFunctions *functions;
    Display *display;
    int input_file;    /* readable when there is input, or -1 */
    int news_file;     /* readable when `read` has something else to do, or -1 */
    bool is_dismissed; /* its window has been closed */
    int typed_signal;  /* SIGINT or SIGTSTP if its key was typed: see LoopEnd */
};

/* KMS and evdev on a virtual terminal. On failure the console is as it was. */
Seat *seat_open_console(const SeatOptions *options);

/* Whether standard input and output are a terminal that can draw. */
bool seat_has_terminal(void);
Seat *seat_open_terminal(const SeatOptions *options);
