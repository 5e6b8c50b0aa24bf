/* Walks, shoots or times a level, and then any that the player or a command goes on to. */
#pragma once

#include "app/commands/session.h"

#define BUNDLED_NAME "lighthouse"

/* The levels that a platform has at hand. Each function is given the level list's context. */
typedef struct Levels {
    LevelList level_list;
    const kl_level *current;
    bool (*open_next)(void *context, int32_t index); /* prints the error */
    void (*move_on)(void *context);                  /* the next takes the place of `current` */
} Levels;

/* Does what the command is for, until that is done or the viewer is over. */
typedef Status LevelTask(Session *session, const void *context);

/* The errand is run afresh in each level, and the next is opened in between. */
Status level_runner_run(const Options *options, const Levels *levels, LevelTask *task,
                        const void *context);

/* The same in steps, for a walk that keeps its screen. It must not move once it has begun. */
typedef struct LevelRunner {
    Options options; /* less those that were for the first level */
    const Levels *levels;
    Session *session; /* one of the two */
    Session sessions[2];
    bool has_lost_recording;
} LevelRunner;

/* Goes as far as --do leads. Call level_runner_end() whatever this returns. */
Status level_runner_begin(LevelRunner *runner, const Options *options, const Levels *levels);

/* These two go into the next level, which is open. The second is for a newer bake of the same one,
 * and keeps the player's place. */
Status level_runner_move_on(LevelRunner *runner);
Status level_runner_renew(LevelRunner *runner, const kl_level *next);

/* Returns `status`, unless a recording could not be written. */
Status level_runner_end(LevelRunner *runner, Status status);
