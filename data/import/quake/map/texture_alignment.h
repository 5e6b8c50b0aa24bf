/* Texture alignment in .map files: from standard or Valve 220 numbers to a u, v mapping. */
#pragma once

#include "data/import/quake/map/parser.h"
#include "data/import/scene/scene.h"

/* Sets the side's mapping from position to texels. If the file's numbers would smear the texture
 * into lines or a dot, it uses the default alignment instead, and returns false. */
bool map_align(SceneSide *side, const MapSide *source);
