/* The time of day, which sets the light of the sun and the sky. */
#pragma once

#include "data/world/world.h"

/* Finds the sun's arc, and sets the level's own hour. */
void sun_start(World *world);

/* Sets the time of day. `hours` wraps round, so it may be negative or past DAY_HOURS. */
void sun_set(World *world, Fixed24 hours);

/* Runs the day on, if it runs by itself or is on its way to an hour. */
void sun_tick(World *world);

/* The Fixed30 direction toward the sun, or zero if the level has none. */
Vector sun_direction(const World *world);
