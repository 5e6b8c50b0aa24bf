/* TrenchBroom's layers. A layer or group is an entity with an id, which its members name. */
#pragma once

#include "data/import/quake/map/parser.h"

/* Removes what is in a layer that is marked to be left out of export. The world comes first. */
void map_layers_omit(MapEntity **entities);
