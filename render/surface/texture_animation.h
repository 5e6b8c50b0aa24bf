/* Textures that move: frames that take turns, liquids that ripple, and skies that scroll.
 * A rippling or scrolling texture is made anew, a few dozen times a second, at the mips that are
 * seen. */
#pragma once

#include "data/base/arena.h"
#include "data/level/level.h"

typedef struct TextureAnimator {
    const Level *level;
    struct GeneratedTexture *generated; /* by texture */
    uint32_t ripple_period;             /* milliseconds */
    uint32_t milliseconds;
} TextureAnimator;

/* Small frames have fewer beats, as their machines have less time. */
void animator_init(TextureAnimator *animator, Arena *arena, const Level *level, bool small_frames);

/* Makes sure that animator_texels() is current. Returns a number that changes whenever those do. */
uint32_t animator_prepare(TextureAnimator *animator, uint32_t index, int mip);

/* Any thread may call this. */
const uint8_t *animator_texels(const TextureAnimator *animator, uint32_t index, int mip);

/* The part of a texel by which a sky has scrolled since its texels last moved. */
Fixed16 sky_scroll_fraction(const Level *level, uint32_t texture, uint32_t milliseconds);
