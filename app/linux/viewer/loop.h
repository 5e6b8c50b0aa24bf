/* Reads, ticks, draws and sleeps, on a seat that is open. */
#pragma once

#include "app/linux/levels/catalogue.h"
#include "app/linux/seat/seat.h"

typedef struct LoopEnd {
    bool failed; /* the seat's error says why, or else that has been printed */
    int signal;  /* the one that ended the loop, or 0 */
    /* The signal was typed, so it is meant for our whole process group. */
    bool is_for_job;
} LoopEnd;

typedef struct LoopOptions {
    LevelRunner *runner;
    Catalogue *catalogue;
    const Settings *settings;
    Seat *seat;
    Signals *signals;
    const char *greeting; /* the first caption, or NULL */
} LoopOptions;

LoopEnd loop_run(const LoopOptions *options);
