/* How a .map file lays a texture on a side. */
#pragma once

#include "data/import/quake/map/parser.h"
#include "data/import/scene/scene.h"

/* Sets the side's mapping from position to texels. If the file's numbers would smear the texture
 * into lines or a dot, it is laid on plainly instead, and the result is false. */
bool map_align(SceneSide *side, const MapSide *source);
