/* The reader of Quake .map files. */
#pragma once

#include "data/import/quake/map/parser.h"
#include "data/import/quake/textures/wad.h"
#include "data/import/search/search.h"

/* Fills a scene that has only its path. */
bool map_scene_import(Scene *scene, const ImportOptions *options, Report *report);

/* The same from entities, which it may rearrange. `embedded` has a compiled level's own textures,
 * or is NULL. */
bool map_scene_fill(Scene *scene, MapEntity **map, const FileSearch *search, Wad *embedded);
