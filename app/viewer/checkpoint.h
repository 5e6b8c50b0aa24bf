/* A copy of all that can change in a game, to go back to. */
#pragma once

#include "app/viewer/game.h"

void checkpoint_save(Game *game);

/* The player stays, and the clock runs on, so that neither the eye nor the clouds jump. */
void checkpoint_restore(Game *game);
