/* The screen palette: 256 colours, quantized from samples of the level as it looks under its own
 * light. */
#pragma once

#include "data/bake/common/draft.h"

/* Sets `screen` and `cube`, once the draft has its light, textures, texel palette and exposure. */
void screen_palette_choose(Draft *draft);

/* What a texel looks like under a shade for each channel. */
Rgb shaded_texel(const Colours *colours, int texel, const int shade[3]);
