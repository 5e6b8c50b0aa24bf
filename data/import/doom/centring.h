/* Brings a Doom level within the engine's range of coordinates. */
#pragma once

#include "data/import/doom/map.h"

/* Centres the level, with a warning, on each axis on which it does not fit. Heights that still do
 * not fit are clamped. Returns NULL, or an error message. */
const char *doom_map_centre(DoomMap *map, DoomWarnings *warnings);
