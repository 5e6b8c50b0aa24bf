/* A start for a source that names none. */
#pragma once

#include "data/import/scene/scene.h"

enum { EYE_HEIGHT = 46, BODY_HEIGHT = 56 }; /* of the player */

/* An eye over the middle of the largest floor with headroom, indoors if there is such a place. */
Point start_guess(const Scene *scene);
