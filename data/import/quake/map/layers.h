/* TrenchBroom's layers. A layer or group is an entity with an id, which its members name. */
#pragma once

#include "data/import/quake/map/parser.h"

/* Removes everything in a layer that is marked "omit from export". The worldspawn must come
 * first. */
void map_layers_omit(MapEntity **entities);
