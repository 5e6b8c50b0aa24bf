/* The last stage of a bake: checks the level against the engine's run-time capacities. */
#pragma once

#include "data/bake/common/draft.h"

/* Warns wherever the level has more lamps, occluders, flares, message text or pending triggers than
 * the engine can handle at once. Always returns true. */
bool bake_check_capacities(const Draft *draft, const Scene *scene, Report *report);
