/* The last stage of a bake. */
#pragma once

#include "data/bake/common/draft.h"

/* Warns of whatever the level has more of than the player can handle at once. It never fails. */
bool bake_check_capacities(const Draft *draft, const Scene *scene, Report *report);
