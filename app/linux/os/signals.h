/* Signals as events that one thread can wait for, through signalfd. One that reaches another thread
 * is sent on to that one. A process has one Signals open at a time. */
#pragma once

#include <signal.h>
#include <stdbool.h>

typedef struct Signals {
    int file; /* readable when one has come */
    sigset_t caught, before;
    struct sigaction actions_before[NSIG]; /* of those that are caught */
} Signals;

/* Around the start of a thread or a process. The first returns what the second takes. */
sigset_t signals_block_all(void);
void signals_restore(const sigset_t *before);

bool signals_is_ignored(int number);

/* Catches none yet. Sets errno on failure. */
bool signals_open(Signals *signals);

void signals_catch(Signals *signals, int number);

/* The next that has come, or 0. */
int signals_next(const Signals *signals);

/* Forgets any that are waiting, and lets later ones take their usual course. */
void signals_close(const Signals *signals);
