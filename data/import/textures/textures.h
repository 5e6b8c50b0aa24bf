/* Textures that any importer may need to make. */
#pragma once

#include "data/import/scene/scene.h"

enum { SKY_SIZE = 128 };

/* All black. It copies `name`. */
SceneTexture texture_create(const char *name, int width, int height);
void texture_free(SceneTexture *texture);

/* The least side that a scene's texture can have and hold `size` texels, or else the most. */
int texture_side_for(int size);

/* A grey check, in place of a texture that is missing. */
SceneTexture texture_placeholder(const char *name);

/* Clouds on blue, for a level with no sky of its own. */
SceneTexture texture_default_sky(void);

/* A mirror ball under a bright sky, for a mirror with no environment of its own. */
SceneTexture texture_default_environment(void);

/* Whether any texel is clear. */
bool texture_has_holes(const SceneTexture *texture);
