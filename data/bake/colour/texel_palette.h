/* The texel palette: the one palette in which all of a level's textures are stored, unlit. */
#pragma once

#include "data/bake/colour/nearest_colour.h"
#include "data/import/scene/scene.h"

/* Sets `texel` and `first_glowing`. The textures' colours are kept exactly if they fit, and are
 * otherwise quantized. `textures` is an stb_ds array. Returns the number of plain colours, which
 * come first. */
int texel_palette_choose(Colours *colours, const SceneTexture *const *textures);

/* Finds the texel nearest to a colour, among those of its kind. */
typedef struct TexelFinder TexelFinder;

/* The caller releases the finder with free(). */
TexelFinder *texel_finder_create(const Colours *colours, int plain_count);
uint8_t texel_finder_find(TexelFinder *finder, SceneTexel texel);
