/* The gate budget: keeps the paths that light takes through movers within the gates that a level
 * can number. */
#pragma once

#include "data/bake/light/lightmap/lightmap.h"

enum { GATE_LIMIT = UINT16_MAX };

/* A path needs a gate for each step, though paths that end alike share those. If the lists need
 * more than GATE_LIMIT, the entries on the faintest paths are made to follow one mover alone, or to
 * be blocked. `lists` is by surface pose. Returns false if any entry was changed. */
bool gates_fit(const MovingOccluders *moving, const SurfacePose *poses, KinList *lists);
