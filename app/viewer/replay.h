/* Recording and replay (demos), as text. The simulation is deterministic, so the input of each tick
 * is all that is stored.
 *
 *     kinlamp replay 2 SOLIDS SOURCE  the two hashes of kl_level_info; one must match
 *     > COMMANDS                      console commands that were not typed, such as --do
 *     TICKS HELD PRESSED X Y TYPED    so many ticks with the same input
 *
 * HELD and PRESSED are actions and TYPED is character codes, each joined by + or else a lone -. X
 * and Y are the mouse's counts. Version 1 is the same without SOURCE. */
#pragma once

#include "app/library/kinlamp.h"
#include "data/base/text.h"

typedef struct Recorder {
    Writer writer;
    kl_input input; /* of the latest run of ticks, which is not written yet */
    uint32_t ticks; /* in that run */
    bool is_full;   /* the buffer is full; what it holds is still a valid replay */
} Recorder;

Recorder recorder_begin(char *buffer, size_t size, const kl_level *level);
void recorder_add_tick(Recorder *recorder, const kl_input *input);
void recorder_add_command(Recorder *recorder, TextSpan command);

/* Writes the latest run of ticks. More may be added afterwards. */
void recorder_flush(Recorder *recorder);

typedef struct Replay {
    TextSpan rest;      /* the text that has not been read */
    uint32_t line;      /* the number of the last line read */
    bool is_unverified; /* it may have been recorded in another level */
    kl_input input;
    uint32_t ticks; /* left with this input */

    /* While `is_pacing`, a `hold` or a `wait` leaves its ticks here, to be run one at a time. */
    bool is_pacing;
    int32_t held_ticks;
} Replay;

/* Checks all of `text`, and borrows it. Returns NULL, or what is wrong at `replay->line`. */
const char *replay_open(Replay *replay, TextSpan text, const kl_level *level);

typedef enum ReplayStep { REPLAY_TICK, REPLAY_COMMAND, REPLAY_END } ReplayStep;

/* Gives a `command`, or leaves the input of a tick in `replay->input`. */
ReplayStep replay_next(Replay *replay, TextSpan *command);
