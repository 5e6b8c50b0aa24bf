/* Device access: who opens the console's devices and handles switches of virtual terminal (VT). It
 * is either this process, or a seat manager such as logind or seatd. */
#pragma once

#include "app/linux/os/signals.h"
#include "app/linux/seat/virtual_terminal.h"

/* Advice for a user without permission. It names both groups, so that one new login is enough. */
#define PERMISSION_FIX "run \"sudo usermod -aG video,input $USER\" and log in again"

typedef enum SeatState {
    SEAT_ACTIVE,
    SEAT_LEAVING, /* a switch to another terminal waits for `allow_switch` */
    SEAT_INACTIVE,
    SEAT_LOST /* the seat manager has gone */
} SeatState;

typedef struct Access Access;

/* The functions that can fail set errno. */
typedef struct AccessFunctions {
    int (*open)(void *access, const char *path); /* the file does not block */
    void (*close)(void *access, int file);

    /* Keeps text off the screen, and keys from the shell. */
    bool (*take)(Access *access);

    /* Whether our terminal is on the screen. Never blocks. `signal` is one that has just come, or
     * 0. */
    SeatState (*seat_state)(Access *access, int signal);

    void (*allow_switch)(Access *access);
    void (*switch_to)(Access *access, int number);

    /* Gives the terminal back. */
    void (*end)(Access *access);
} AccessFunctions;

/* The first member of each kind of access. */
struct Access {
    const AccessFunctions *functions;
    int manager_file; /* readable when the SeatState may have changed, or -1 */
};

/* Opens the devices itself, which needs permission. Borrows `vt` and `signals`. */
Access *access_open_direct(Vt *vt, Signals *signals);

/* Returns NULL if no seat manager accepts this process, or libseat is not in this build. */
Access *access_open_managed(void);
