/* Blending a veil over what is behind it, through a table of every pair of pixels. Few pairs ever
 * meet, so each entry is worked out when it is first wanted. */
#pragma once

#include "data/base/arena.h"
#include "data/level/level.h"
#include "render/view/palette.h"
#include "render/view/view.h"

enum { BLEND_WHOLE = 256, UNBLENDED = CLEAR_PIXEL, BLEND_LIMIT = 16 };

/* A veil shows `own` of its own colour and `passed` of what is behind it, of BLEND_WHOLE. */
typedef struct BlendFactors {
    uint32_t own;
    uint32_t passed[3]; /* blue, green and red */
} BlendFactors;

typedef struct BlendJob {
    BlendFactors factors;
    const Palette *palette;
    const uint8_t *cube;
    uint8_t *table; /* by the veil's pixel, times 256, and the one behind; or NULL */
} BlendJob;

/* The tables of the mixtures that were last seen. */
typedef struct BlendTables {
    const Level *level;
    const Palette *palette;
    uint32_t frame;
    int32_t count;
    BlendFactors factors[BLEND_LIMIT];
    uint32_t used[BLEND_LIMIT]; /* the frame in which each last was */
    uint8_t *tables;
} BlendTables;

/* Takes room for `count` tables. */
void blends_init(BlendTables *blends, Arena *arena, const Level *level, int32_t count);
void blends_begin_frame(BlendTables *blends, const Palette *palette);

/* Sets a table aside for the surface, for this frame, if any is left. Only one thread may. */
void blends_claim(BlendTables *blends, const Surface *surface, const View *view);

BlendJob blends_find(const BlendTables *blends, const Surface *surface, const View *view);

/* Works out one entry, and stores it. Threads that race here store the same. */
uint8_t blend_compute(const BlendJob *blend, uint32_t pair);

static inline uint8_t blend_peek(const uint8_t *table, uint32_t pair)
{
    return __atomic_load_n(&table[pair], __ATOMIC_RELAXED);
}
