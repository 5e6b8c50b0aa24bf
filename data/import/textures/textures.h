/* Allocates scene textures, and generates the default ones. */
#pragma once

#include "data/import/scene/scene.h"

enum { SKY_SIZE = 128 };

/* A new texture that is all black. It copies `name`. */
SceneTexture texture_create(const char *name, int width, int height);
void texture_free(SceneTexture *texture);

/* Rounds `size` up to a multiple of TEXTURE_GRAIN, and caps it at TEXTURE_SIZE_LIMIT. */
int texture_side_for(int size);

/* A grey checkerboard, in place of a texture that is missing. */
SceneTexture texture_placeholder(const char *name);

/* Clouds on blue, for a level with no sky of its own. */
SceneTexture texture_default_sky(void);

/* A sphere map of bright sky over ground, for a mirror with no environment map of its own. */
SceneTexture texture_default_environment(void);

/* Whether any texel is clear. */
bool texture_has_holes(const SceneTexture *texture);
