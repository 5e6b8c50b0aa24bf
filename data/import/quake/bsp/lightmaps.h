/* Imports the lightmaps that are stored in a compiled level whose light entities were stripped. */
#pragma once

#include "data/import/quake/bsp/bsp_file.h"
#include "data/import/quake/map/parser.h"

/* Whether the level has lightmaps, but no unnamed `light` entity. Tools that strip lamps leave
 * those that the game needs: torches, and any with a name. */
bool bsp_uses_stored_lightmaps(const Bsp *bsp, const MapEntity *map, const char *path,
                               Report *report);

/* Gives a finished scene a StoredLightmap for each face, and lamps for each style. `colours` is the
 * level's .lit file, or empty. */
void bsp_lightmaps_import(Scene *scene, const Bsp *bsp, const FileBytes *colours,
                          const MapEntity *map, Report *report);
