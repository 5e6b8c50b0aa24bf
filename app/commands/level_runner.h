/* Walks, shoots or times a level, and then any that the player or a command goes on to. */
#pragma once

#include "app/commands/session.h"

#define BUNDLED_NAME "lighthouse"

/* The levels that a platform has at hand. Each function is given the atlas's context. */
typedef struct Levels {
    Atlas atlas;
    const Level *current;
    bool (*open_next)(void *context, int32_t index); /* prints the error */
    void (*move_on)(void *context);                  /* the next takes the place of `current` */
} Levels;

/* Does what the command is for, until that is done or the game is over. */
typedef Status Errand(Session *session, const void *context);

/* The errand is run afresh in each level, and the next is opened in between. */
Status journey_run(const Options *options, const Levels *levels, Errand *errand,
                   const void *context);

/* The same in steps, for a walk that keeps its screen. It must not move once it has begun. */
typedef struct Journey {
    Options options; /* less those that were for the first level */
    const Levels *levels;
    Session *session; /* one of the two */
    Session sessions[2];
    bool has_lost_recording;
} Journey;

/* Goes as far as --do leads. Call journey_end() whatever this returns. */
Status journey_begin(Journey *journey, const Options *options, const Levels *levels);

/* These two go into the next level, which is open. The second is for a newer bake of the same one,
 * and keeps the player's place. */
Status journey_move_on(Journey *journey);
Status journey_renew(Journey *journey, const Level *next);

/* Returns `status`, unless a recording could not be written. */
Status journey_end(Journey *journey, Status status);
