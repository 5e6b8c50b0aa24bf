/* The guardian: a watchdog process that restores the console when this one ends or stops, even by
 * SIGKILL or SIGSTOP. There is one at a time. */
#pragma once

#include <stdbool.h>

/* Restores the console. It is given a copy of its context as that was at guardian_start(), and may
 * call only what a signal handler may. Running it twice must do no harm. */
typedef void RestoreFunction(void *context);

/* Forks the guardian. It inherits every file that is open now, so open the devices later. Sets
 * errno on failure. */
bool guardian_start(RestoreFunction *restore, void *context);

/* Has the guardian restore now, and waits for it to end. */
void guardian_finish(void);
