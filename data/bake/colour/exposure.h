/* Exposure and tone mapping: the curve from a light total to a shade. */
#pragma once

#include "data/bake/common/draft.h"

/* Fills the `exposure` table, once the draft has its textures and texel palette. The curve depends
 * on how dark the textures are and not on the lamps, so changing one lamp changes nothing that it
 * does not reach. */
void exposure_choose(Draft *draft);
