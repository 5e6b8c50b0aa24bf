/* Runs a command (walking, `shot` or `bench`) in a level, and then in any level that an exit or
 * `map` leads to. */
#pragma once

#include "app/commands/session.h"

#define BUNDLED_NAME "lighthouse"

/* The levels that a platform has at hand. Each function is given the level list's context. */
typedef struct Levels {
    LevelList level_list;
    const kl_level *current;
    bool (*open_next)(void *context, int32_t index); /* prints the error if it fails */
    void (*move_on)(void *context);                  /* makes the opened level `current` */
} Levels;

/* Does a command's work in one level, until that is done or the walk ends. */
typedef Status LevelTask(Session *session, const void *context);

/* Runs `task` afresh in each level, and opens the next level in between. */
Status level_runner_run(const Options *options, const Levels *levels, LevelTask *task,
                        const void *context);

/* level_runner_run() in separate steps, for a walk that keeps its screen from level to level. It
 * must not move in memory once it has begun. */
typedef struct LevelRunner {
    Options options; /* less those that were for the first level */
    const Levels *levels;
    Session *session;    /* points into `sessions` */
    Session sessions[2]; /* a renewal needs the older and the newer at once */
    bool has_lost_recording;
} LevelRunner;

/* Starts a session, and follows any `map` in --do. Call level_runner_end() whatever
 * this returns. */
Status level_runner_begin(LevelRunner *runner, const Options *options, const Levels *levels);

/* These two start a session in a level that has been opened. level_runner_renew() is for a newer
 * bake of the same level, and keeps the player's place. */
Status level_runner_move_on(LevelRunner *runner);
Status level_runner_renew(LevelRunner *runner, const kl_level *next);

/* Ends the session. Returns `status`, unless a recording could not be written. */
Status level_runner_end(LevelRunner *runner, Status status);
