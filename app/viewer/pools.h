/* Liquids: where they are, and how the world looks from inside one. */
#pragma once

#include "data/world/collision/sweep.h"
#include "render/view/effects.h"

/* The pool that holds `point`, or NULL. */
const Pool *pool_at(const Course *course, Vector point);

/* What an eye at `point` looks through, in a level that has this `air`. */
Air pool_air(const Course *course, Vector point, Air air);
