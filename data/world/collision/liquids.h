/* Liquids: where they are, and how the world looks from inside one. */
#pragma once

#include "data/level/air.h"
#include "data/world/collision/sweep.h"

/* The liquid volume that holds `point`, or NULL. */
const Liquid *liquid_at(const TraceContext *trace, Vector point);

/* The fog that an eye at `point` looks through: `air`, made murky if the eye is in a liquid. */
Air liquid_air(const TraceContext *trace, Vector point, Air air);
