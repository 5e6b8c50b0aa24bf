/* The light that is stored in a compiled level, for one whose lamps were stripped from it. */
#pragma once

#include "data/import/quake/bsp/bsp_file.h"
#include "data/import/quake/map/parser.h"

/* Whether it has light maps, but no plain lamp. Tools that strip lamps leave those that the game
 * needs: torches, and any with a name. */
bool bsp_uses_stored_lightmaps(const Bsp *bsp, const MapEntity *map, const char *path,
                               Report *report);

/* Gives a finished scene a stored light for each face, and lamps for each style. `colours` is the
 * level's .lit file, or empty. */
void bsp_lightmaps_import(Scene *scene, const Bsp *bsp, const FileBytes *colours,
                          const MapEntity *map, Report *report);
