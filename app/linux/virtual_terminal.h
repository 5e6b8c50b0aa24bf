/* The virtual terminal that the program was started on. */
#pragma once

#include <signal.h>
#include <stdbool.h>

/* Once the terminal is taken, the kernel asks before it leaves and tells when it is back. */
enum { VT_LEAVE_SIGNAL = SIGUSR1, VT_RETURN_SIGNAL = SIGUSR2 };

typedef struct Vt {
    int file;
    int number;
    char path[16];
    int keyboard_mode; /* as we found it */
} Vt;

/* Changes nothing. Waits until the terminal is the one on the screen, and the shell has put us in
 * the foreground. Returns NULL, or why there is none to be had. */
const char *vt_open(Vt *vt);

/* Stops the kernel from drawing text and from passing keys to the shell. Sets errno on failure. */
bool vt_take(const Vt *vt);

/* Undoes any part of vt_take(). It is a RestoreFunction, and `context` is the Vt. */
void vt_restore(void *context);

void vt_close(const Vt *vt);

bool vt_is_on_screen(const Vt *vt);

/* Asks for another terminal, as Ctrl+Alt+Fn would. */
void vt_switch_to(const Vt *vt, int number);

/* The answer to VT_LEAVE_SIGNAL. */
void vt_allow_switch(const Vt *vt);
