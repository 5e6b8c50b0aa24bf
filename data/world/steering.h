/* Steers a body in a straight line to a goal: on foot where it can, and else through the air. It
 * opens the doors that are in the way, and finds no path around anything else. */
#pragma once

#include "data/world/world.h"

/* Gives the body a goal, moved to where the body fits. `speed` is in units a second, and at least
 * STOP_SPEED_LEAST. */
void steering_begin(const World *world, BodySlot *slot, Pose goal, Fixed16 speed, bool looks_ahead);

typedef enum SteeringResult { STEERING_GOING, STEERING_ARRIVED, STEERING_STUCK } SteeringResult;

/* Moves a body that has a goal for one tick, in place of bodies_move(). */
SteeringResult steering_tick(World *world, BodySlot *slot);

/* Moves `position` by one horizontal stride, as a body could walk it: through a door, which `trace`
 * then ignores, and down a drop of up to `drop`. Returns false at a wall, a deeper drop or deep
 * water. */
bool steering_probe(TraceContext *trace, Vector *position, Vector stride, Fixed16 drop);
