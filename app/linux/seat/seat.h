/* A seat is a display and the input devices that go with it, taken from the system and given back
 * together. Nothing may be printed while a seat is open: it would not be seen. */
#pragma once

#include "app/library/kinlamp.h"
#include "app/linux/os/signals.h"
#include "input/sensitivity.h"
#include "render/display/display.h"

typedef struct SeatOptions {
    const kl_screen_def *def; /* has been checked, and outlives the seat */
    PixelSize size;           /* of the frames, or 0 by 0 for the display's own */
    Sensitivity sensitivity;
    Signals *signals; /* the seat catches those that it needs */
    char *error;      /* DISPLAY_ERROR_SIZE bytes, written at any failure, now or later */
} SeatOptions;

typedef struct Seat Seat;

/* Those that return a bool return false if the seat has failed. Times are as in display.h. */
typedef struct SeatFunctions {
    bool (*read)(Seat *seat, Input *input, int64_t now); /* never blocks */
    bool (*handle_signal)(Seat *seat, int number);       /* NULL if the seat catches none */
    void (*close)(Seat *seat);
    /* Waits up to `time` for input. Only a seat with no `input_file` has it. */
    void (*wait_for_input)(Seat *seat, int64_t time);
} SeatFunctions;

/* The first member of each kind of seat. */
struct Seat {
    const SeatFunctions *functions;
    Display *display;
    kl_screen_kind kind;
    int input_file;         /* readable when there is input, or -1 */
    int manager_file;       /* readable when a seat manager has an event for `read`, or -1 */
    bool is_closed_by_user; /* only a window can be */
    int typed_signal; /* SIGINT or SIGTSTP, if its key was typed into a terminal; otherwise 0 */
};

/* KMS and evdev on a virtual terminal. On failure the console is as it was. */
Seat *seat_open_console(const SeatOptions *options);

/* Whether standard input and output are a terminal that can draw. */
bool seat_has_terminal(void);
Seat *seat_open_terminal(const SeatOptions *options);
