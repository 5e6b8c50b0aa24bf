/* The brightness, colour and flicker of every lamp. The level's baked lamps are numbered first, and
 * its path lamps after them. */
#pragma once

#include "data/world/world.h"

void lamps_start(World *world);

const char *lamps_name(const Level *level, uint32_t lamp);

/* `brightness` is a factor on the lamp's own, from 0 to DIMMER_LIMIT. */
void lamps_set_brightness(World *world, uint32_t lamp, Fixed16 brightness);

/* Replaces the lamp's own colour. Each channel is up to COLOUR_ONE. */
void lamps_set_colour(World *world, uint32_t lamp, LampColour colour);

/* What the time of day multiplies each channel by: up to twice COLOUR_ONE. */
void lamps_set_daylight(World *world, uint32_t lamp, LampColour daylight);

/* Works out a lamp's output again, from its state and the time. */
void lamps_update(World *world, uint32_t lamp);

/* Brings the lamps that flicker up to the World's time. */
void lamps_flicker(World *world);

/* Where a path lamp is at a time. */
Vector path_lamp_position(const Level *level, const PathLamp *lamp, uint32_t milliseconds);
