/* Translucency: the blend tables through which panes and liquids are drawn. A table gives the
 * result for every pair of pixels. Few pairs ever meet, so a kernel works out each entry when it is
 * first wanted. */
#pragma once

#include "data/base/arena.h"
#include "data/level/level.h"
#include "render/kernels/jobs/blend.h"
#include "render/view/view.h"

enum { BLEND_TABLE_LIMIT = 16 };

/* A cache of tables, one for each of the blend factors that were seen most recently. */
typedef struct BlendTables {
    const Level *level;
    const Palette *palette;
    uint32_t frame; /* a stamp */
    int32_t count;
    BlendFactors factors[BLEND_TABLE_LIMIT];
    uint32_t used[BLEND_TABLE_LIMIT]; /* by table: the frame that last claimed it, or 0 */
    uint8_t *tables;
} BlendTables;

/* Takes room for `count` tables. */
void blends_init(BlendTables *blends, Arena *arena, const Level *level, int32_t count);
void blends_begin_frame(BlendTables *blends, const Palette *palette);

/* Sets a table aside for the surface during this frame, if any is left. It is not thread-safe. */
void blends_claim(BlendTables *blends, const Surface *surface, const View *view);

/* The job has no table if none was left to claim. Any thread may call this. */
BlendJob blends_find(const BlendTables *blends, const Surface *surface, const View *view);
