/* Depenetration: gets a body out of a solid that it overlaps. */
#pragma once

#include "data/world/collision/sweep.h"

/* Moves `position` to a place near by where the body fits, inside the level.
 * Returns false, and leaves it as it is, if none is found. */
bool unstick(const TraceContext *trace, Vector *position);
