/* Keeps all of a scene's textures together within a number of texels, by halving the largest. */
#pragma once

#include "data/import/scene/scene.h"

enum { TEXEL_MILLION_LIMIT = 64 };

/* A zeroed TextureBudget has nothing spent. */
typedef struct TextureBudget {
    long texel_count;
    int halvings; /* times that the largest allowed side has been halved, from TEXTURE_SIZE_LIMIT */
} TextureBudget;

/* The current size limit: no texture has more texels than a square with this side. */
int texture_budget_side(const TextureBudget *budget);

/* Adds a copy of `image`, at a size that suits a scene. That may reduce it and the earlier
 * textures, all of which must have been added in this way. Images of one size end with one size. */
void texture_budget_add(TextureBudget *budget, Scene *scene, const SceneTexture *image,
                        const char *name);
