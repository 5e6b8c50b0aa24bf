/* What a trigger does when it acts. */
#pragma once

#include "data/world/world.h"

/* Does one of the level's actions. Those on a body apply to `activator`, if it still exists. */
void trigger_action_do(World *world, uint32_t index, BodyId activator);
