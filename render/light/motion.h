/* Textures that move: frames that take turns, liquids that ripple, and skies that scroll.
 * A rippling or scrolling texture is made anew, a few dozen times a second, at the mips that are
 * seen. */
#pragma once

#include "data/base/arena.h"
#include "data/level/level.h"

typedef struct Motion {
    const Level *level;
    struct Living *living; /* by texture */
    uint32_t beat_length;  /* milliseconds */
    uint32_t milliseconds;
} Motion;

/* Small frames have fewer beats, as their machines have less time. */
void motion_init(Motion *motion, Arena *arena, const Level *level, bool small_frames);

/* Makes sure that motion_texels() is current. Returns a number that changes whenever those do. */
uint32_t motion_prepare(Motion *motion, uint32_t index, int mip);

/* Any thread may call this. */
const uint8_t *motion_texels(const Motion *motion, uint32_t index, int mip);

/* The part of a texel by which a sky has scrolled since its texels last moved. */
Fixed16 motion_drift(const Level *level, uint32_t texture, uint32_t milliseconds);
