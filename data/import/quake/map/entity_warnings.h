/* Warnings about the entities and keys of a Quake level that were not used, or not understood. */
#pragma once

#include "data/import/quake/map/parser.h"

/* Call it when everything else has read the entities of `map`. It covers their classes, keys,
 * spawnflags and numbers, and targets that lead nowhere. */
void quake_warn_of_entities(const MapEntity *map, const char *path, Report *report);
