/* The importer of Quake .map files. */
#pragma once

#include "data/import/quake/map/parser.h"
#include "data/import/quake/textures/wad.h"
#include "data/import/search/search.h"

/* Fills `scene`, which has only its path so far. */
bool map_scene_import(Scene *scene, const ImportOptions *options, Report *report);

/* Fills the scene from parsed entities, which it may reorder and remove. `embedded` has a compiled
 * level's own textures, or is NULL for a .map file. */
bool map_scene_fill(Scene *scene, MapEntity **map, const FileSearch *search, Wad *embedded);
