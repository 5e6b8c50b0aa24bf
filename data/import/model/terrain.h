/* A height map as a master. */
#pragma once

#include "data/import/scene/scene.h"

enum { TERRAIN_SIDE_LIMIT = 2049 }; /* samples; a larger height map is reduced to this */

/* It is centred on X = Y = 0, with the top of the image toward +Y and black at Z = 0. */
typedef struct TerrainShape {
    double spacing; /* between pixels; 0 for 32, or less if that would not fit in a level */
    double height;  /* of white; 0 for an eighth of the longer side */
    int texture;    /* or NO_TEXTURE for colour by height and slope */
    double repeats; /* of the texture, over the whole */
} TerrainShape;

bool terrain_has_extension(const char *path);

/* Returns NULL, or what is wrong. */
const char *terrain_load(SceneMaster *master, const char *path, const TerrainShape *shape,
                         Report *report);
