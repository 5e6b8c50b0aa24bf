/* Terrain: converts a height map into a master with a grid of triangles. */
#pragma once

#include "data/import/scene/scene.h"

enum { TERRAIN_SIDE_LIMIT = 2049 }; /* samples a side; a larger height map is reduced */

/* How a height map is scaled and coloured. The terrain is centred on X = Y = 0, with the top of the
 * image toward +Y and black at Z = 0. */
typedef struct TerrainShape {
    double spacing; /* units between pixels; 0 for 32, or less if that would not fit in a level */
    double height;  /* units from black to white; 0 for an eighth of the longer side */
    int texture;    /* or NO_TEXTURE for colour by height and slope */
    double repeats; /* times that the texture repeats from edge to edge */
} TerrainShape;

bool terrain_has_extension(const char *path);

/* Returns NULL, or an error message. */
const char *terrain_load(SceneMaster *master, const char *path, const TerrainShape *shape,
                         Report *report);
