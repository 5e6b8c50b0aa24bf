/* Signals as events that one thread can wait for, through signalfd. One that reaches another thread
 * is sent on to that one. A process has one Signals open at a time. */
#pragma once

#include <signal.h>
#include <stdbool.h>

typedef struct Signals {
    int file; /* the signalfd; readable when a signal is pending */
    sigset_t caught, before;
    struct sigaction actions_before[NSIG]; /* of those that are caught */
} Signals;

/* These go around the start of a thread or a process, which inherits the mask. The first returns
 * the mask that the second restores. */
sigset_t signals_block_all(void);
void signals_restore(const sigset_t *before);

bool signals_is_ignored(int number);

/* Opens the signalfd, with no signal caught yet. Sets errno on failure. */
bool signals_open(Signals *signals);

/* Has a signal come through the signalfd from now on. */
void signals_catch(Signals *signals, int number);

/* Returns the next pending signal, or 0. */
int signals_next(const Signals *signals);

/* Discards the pending signals, and restores the handlers and the mask. */
void signals_close(const Signals *signals);
