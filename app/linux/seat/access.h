/* How the console's devices are opened, and who minds the virtual terminal: kinlamp itself, or a
 * seat manager such as logind or seatd. */
#pragma once

#include "app/linux/os/signals.h"
#include "app/linux/seat/virtual_terminal.h"

/* Both groups are named, so that nobody has to log in again twice. */
#define PERMISSION_FIX "run \"sudo usermod -aG video,input $USER\" and log in again"

typedef enum SeatState {
    SEAT_ACTIVE,
    SEAT_LEAVING, /* another terminal is waiting for `allow_switch` */
    SEAT_INACTIVE,
    SEAT_LOST /* the seat manager has gone */
} SeatState;

typedef struct Access Access;

/* Those that can fail set errno. */
typedef struct AccessFunctions {
    int (*open)(void *access, const char *path); /* the file does not block */
    void (*close)(void *access, int file);

    /* Keeps text off the screen, and keys from the shell. */
    bool (*take)(Access *access);

    /* Never blocks. `signal` has just come, or is 0. */
    SeatState (*seat_state)(Access *access, int signal);

    void (*allow_switch)(Access *access);
    void (*switch_to)(Access *access, int number);

    /* Gives the terminal back. */
    void (*end)(Access *access);
} AccessFunctions;

/* The first member of each kind of access. */
struct Access {
    const AccessFunctions *functions;
    int manager_file; /* readable when the presence may have changed, or -1 */
};

/* Borrows both. It needs permission for the devices. */
Access *access_open_direct(Vt *vt, Signals *signals);

/* Returns NULL if no seat manager will have us, or libseat is not in this build. */
Access *access_open_managed(void);
