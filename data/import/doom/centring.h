/* Brings a Doom level within the engine's range of coordinates. */
#pragma once

#include "data/import/doom/map.h"

/* On each axis on which the level does not fit, moves it to the middle and warns. Heights that
 * still do not fit are clamped. Returns NULL, or what is wrong. */
const char *doom_map_centre(DoomMap *map, DoomWarnings *warnings);
