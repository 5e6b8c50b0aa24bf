/* A walk as text. The simulation is exact, so the controls of each tick are all that it needs.
 *
 *     kinlamp replay 2 SOLIDS SOURCE  the two hashes of kl_level_info; one must match
 *     > COMMANDS                      console commands from outside the viewer, such as --do
 *     TICKS HELD PRESSED X Y TYPED    so many ticks alike
 *
 * HELD and PRESSED are actions and TYPED is character codes, each joined by + or else a lone -.
 * X and Y are the mouse's counts. Version 1 is the same without SOURCE. */
#pragma once

#include "app/library/kinlamp.h"
#include "data/base/text.h"

typedef struct Recorder {
    Writer writer;
    kl_input input; /* of the ticks that are not written yet */
    uint32_t ticks;
    bool is_full; /* it has stopped, and what it has is whole */
} Recorder;

Recorder recorder_begin(char *buffer, size_t size, const kl_level *level);
void recorder_add_tick(Recorder *recorder, const kl_input *input);
void recorder_add_command(Recorder *recorder, TextSpan command);

/* Writes out what it is holding back. More may be added afterwards. */
void recorder_flush(Recorder *recorder);

typedef struct Replay {
    TextSpan rest;
    uint32_t line;
    bool is_unverified; /* it may have been recorded in another level */
    kl_input input;
    uint32_t ticks; /* left with these controls */

    /* While `is_pacing`, a `hold` or a `wait` leaves its ticks here, to be run one at a time. */
    bool is_pacing;
    int32_t held_ticks;
} Replay;

/* Checks all of `text`, and borrows it. Returns NULL, or what is wrong at `replay->line`. */
const char *replay_open(Replay *replay, TextSpan text, const kl_level *level);

typedef enum ReplayStep { REPLAY_TICK, REPLAY_COMMAND, REPLAY_END } ReplayStep;

/* A tick's controls are in `replay`. */
ReplayStep replay_next(Replay *replay, TextSpan *command);
