/* Guesses the player's start, for a source that names none. */
#pragma once

#include "data/import/scene/scene.h"

enum { DEFAULT_EYE_HEIGHT = 46, DEFAULT_BODY_HEIGHT = 56 }; /* the player's, in units */

/* Units from the `origin` of an info_player_start up to the eye, as in Quake. */
enum { EYE_ABOVE_ORIGIN = 22 };

/* An eye position over the middle of the largest floor with headroom, indoors if there is such a
 * floor. */
Point player_start_guess(const Scene *scene);
