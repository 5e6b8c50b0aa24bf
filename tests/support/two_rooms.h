/* Two rooms, 256 units a side and 128 high, one on each side of X = 0. The wall between them is 32
 * thick, and has a doorway 96 wide and 96 high around Y = 0. */
#pragma once

#include "tests/support/map_text.h"

/* `ceiling_texture` is for the east room's ceiling. */
MapText two_rooms(const char *world_keys, const char *ceiling_texture);

/* Adds a brush entity that fills the doorway from X = `west` to `east`. */
void two_rooms_fill(MapText *map, const char *class_name, const char *keys, double west,
                    double east);
