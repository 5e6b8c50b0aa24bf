/* Mipmap generation: averages a texture in linear light, and stores each mip as palette indices. */
#pragma once

#include "data/bake/colour/texel_palette.h"
#include "data/bake/common/draft.h"

/* Adds a texture and its mips to the draft's `textures` and `texels`. */
void mips_add(Draft *draft, const SceneTexture *texture, TexelFinder *finder);

/* Replaces the texture by its first mip. */
void mips_halve(SceneTexture *texture);
