/* Describes the surface under the crosshair, and the lamps that reach that point of it. */
#pragma once

#include "app/viewer/game.h"

enum { READOUT_LAMP_LIMIT = 48 };

/* Writes lines that each end in a newline, with those of the strongest `lamp_limit` lamps. */
void readout_write(Writer *writer, const Game *game, const View *view, int32_t lamp_limit);
