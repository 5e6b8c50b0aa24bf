/* Reads, ticks, draws and sleeps, on a seat that is open. */
#pragma once

#include "app/linux/seat.h"
#include "app/linux/walk.h"

typedef struct LoopEnd {
    bool failed; /* the seat's error says why */
    int signal;  /* the one that ended the loop, or 0 */
} LoopEnd;

typedef struct LoopOptions {
    const Level *level;
    Game *game;
    const WalkOptions *walk;
    Seat *seat;
    Signals *signals;
    const char *greeting; /* the first caption, or NULL */
} LoopOptions;

LoopEnd loop_run(const LoopOptions *options);
