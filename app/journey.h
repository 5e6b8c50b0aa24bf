/* Walks, shoots or times a level, and then any that the player or a command goes on to. */
#pragma once

#include "app/session.h"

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

Status journey_run(const Options *options, const Levels *levels, Errand *errand,
                   const void *context);
