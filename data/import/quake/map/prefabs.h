/* ericw-tools' prefabs: a misc_external_map stands for all the brushes of another .map file. */
#pragma once

#include "data/import/quake/map/parser.h"
#include "data/import/search/search.h"

/* Gives each misc_external_map its prefab's brushes, transformed, and the classname that it asks
 * for. `path` is that of the main map. */
bool map_prefabs_expand(MapEntity *map, const char *path, const FileSearch *search);

/* As map_parse(), for the file at `path`. Its own prefabs are not expanded. */
bool map_read(MapEntity **map, const char *path, Report *report);
