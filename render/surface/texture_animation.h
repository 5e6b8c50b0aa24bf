/* Animated textures: frames that take turns, liquids that ripple, and skies that scroll. A rippling
 * or scrolling texture is generated anew, a few dozen times a second, at the mip levels that are
 * seen. */
#pragma once

#include "data/base/arena.h"
#include "data/level/level.h"

typedef struct TextureAnimator {
    const Level *level;
    struct GeneratedTexture *generated; /* by texture */
    uint32_t ripple_period;             /* milliseconds from one image of a liquid to the next */
    uint32_t milliseconds;              /* the time, which the owner sets for each frame */
} TextureAnimator;

void animator_init(TextureAnimator *animator, Arena *arena, const Level *level,
                   uint32_t ripple_period);

/* Brings one mip level of texture `index` up to date. Returns a number that changes whenever its
 * texels do. It is not thread-safe. */
uint32_t animator_prepare(TextureAnimator *animator, uint32_t index, int mip);

/* The current texels of a mip level that has been prepared. Any thread may call this. */
const uint8_t *animator_texels(const TextureAnimator *animator, uint32_t index, int mip);

/* The part of a texel by which a sky has scrolled since its texels last moved. */
Fixed16 sky_scroll_fraction(const Level *level, uint32_t texture, uint32_t milliseconds);
