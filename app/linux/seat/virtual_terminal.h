/* The virtual terminal (VT) that the program shows itself on: finding, taking and restoring it. */
#pragma once

#include <signal.h>
#include <stdbool.h>

/* Once the terminal is taken, the kernel sends the first to ask before it switches away, and the
 * second when it has switched back. */
enum { VT_LEAVE_SIGNAL = SIGUSR1, VT_RETURN_SIGNAL = SIGUSR2 };

typedef struct Vt {
    int file;
    int number;
    char path[24];
    int keyboard_mode; /* as it was found */
    int came_from;     /* if this terminal is borrowed, the one to go back to; or else 0 */
} Vt;

/* Finds the terminal that this process, or the sudo that started it, was started on. Waits until
 * that is on the screen, and the shell has put the process in the foreground. Failing that, root
 * `may_borrow` a free one. Changes nothing. Returns NULL, or why there is none to be had. */
const char *vt_open(Vt *vt, bool may_borrow);

/* Stops the kernel from drawing text and from passing keys to the shell. Sets errno on failure. */
bool vt_take(const Vt *vt);

/* Undoes any part of vt_take(). It is a RestoreFunction, and `context` is the Vt. */
void vt_restore(void *context);

void vt_close(Vt *vt);

bool vt_is_on_screen(const Vt *vt);

/* Asks for another terminal, as Ctrl+Alt+Fn would. */
void vt_switch_to(const Vt *vt, int number);

/* The answer to VT_LEAVE_SIGNAL. */
void vt_allow_switch(const Vt *vt);
