/* The queue of triggers that have been set off, each of which acts once its delay has passed. */
#pragma once

#include "data/world/world.h"

/* Before the queue's tick can wrap, it and every time that refers to it go back by half of this. */
#define TRIGGER_TICK_LIMIT (1U << 31)

void triggers_start(World *world);

/* Whether a trigger is armed, and its cooldown is over. */
bool triggers_is_ready(const World *world, uint32_t index);

/* Queues a trigger, if it is ready and its count is reached. `activator` is the body that its
 * actions apply to. */
void triggers_set_off(World *world, uint32_t index, BodyId activator);

/* Sets off the triggers whose conditions are met, and does the actions of those that are due. */
void triggers_tick(World *world);
