/* Walks, shoots or times a level, and then any that the player or a command goes on to. */
#pragma once

#include "app/linux/level_source.h"
#include "app/session.h"

/* Does what the command is for, until that is done or the game is over. */
typedef Status Errand(Session *session, const void *context);

/* Takes over `source`, which `options` named and `search` found. */
Status journey_run(const Options *options, const SourceOptions *search, LevelSource *source,
                   Errand *errand, const void *context);
