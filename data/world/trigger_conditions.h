/* Finds the triggers that a body touches, crosses, sees or uses. */
#pragma once

#include "data/world/world.h"

/* Sets off each trigger whose condition the body has met in this tick. */
void trigger_conditions_check(World *world, const BodySlot *slot);
