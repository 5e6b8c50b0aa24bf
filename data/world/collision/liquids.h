/* Liquids: where they are, and how the world looks from inside one. */
#pragma once

#include "data/level/air.h"
#include "data/world/collision/sweep.h"

/* The liquid volume that holds `point`, or NULL. */
const Liquid *liquid_at(const TraceContext *trace, Vector point);

/* What an eye at `point` looks through, in a level that has this `air`. */
Air liquid_air(const TraceContext *trace, Vector point, Air air);
