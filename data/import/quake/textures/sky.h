/* Makes a scene's sky from the texture of a Quake level's sky faces. */
#pragma once

#include "data/import/scene/scene.h"

/* Whether a texture is Quake's two-layer sky: two squares, with the front layer, which has holes,
 * on the left. */
bool quake_sky_is_layered(const char *name, int width, int height);

/* If `image` is empty, the sky is the default one. */
void quake_sky_add(Scene *scene, const char *name, const SceneTexture *image);
