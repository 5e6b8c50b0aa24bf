#include "render/effects/translucency.h"

#include "data/base/assert.h"
#include "data/base/stamp.h"

enum { TABLE_SIZE = 256 * 256 };

void blends_init(BlendTables *blends, Arena *arena, const Level *level, int32_t count)
{
    ASSERT(count <= BLEND_TABLE_LIMIT);
    *blends = (BlendTables){.level = level, .count = count};
    blends->tables = arena_take(arena, (size_t)count, TABLE_SIZE);
}

void blends_begin_frame(BlendTables *blends, const Palette *palette)
{
    blends->palette = palette;
    if (stamp_advance(&blends->frame))
        __builtin_memset(blends->used, 0, sizeof blends->used);
}

static BlendFactors factors_of(const Level *level, const Surface *surface, const View *view)
{
    const Mover *pane =
        surface->mover_id && view->mover_positions ? &level->movers[surface->mover_id - 1] : NULL;
    if (!pane || pane->kind != MOVER_GLASS)
        return (BlendFactors){
            BLEND_WHOLE - (uint32_t)surface->transparency,
            {surface->transparency, surface->transparency, surface->transparency}};
    const Fixed16 transmission = view_mover_position(view->mover_positions, surface->mover_id - 1);
    BlendFactors factors = {.own = (uint32_t)(FIXED16_ONE - transmission) /
                                   (FIXED16_ONE / BLEND_WHOLE)};
    for (int c = 0; c < 3; c++)
        factors.passed[2 - c] = (uint32_t)mover_passes(pane, transmission, c);
    return factors;
}

/* The table that is for these factors, or `count` if none is. */
static int32_t find(const BlendTables *blends, const BlendFactors *factors)
{
    int32_t slot = 0;
    while (slot < blends->count &&
           (!blends->used[slot] ||
            __builtin_memcmp(&blends->factors[slot], factors, sizeof *factors) != 0))
        slot++;
    return slot;
}

void blends_claim(BlendTables *blends, const Surface *surface, const View *view)
{
    const BlendFactors factors = factors_of(blends->level, surface, view);
    if (factors.own == BLEND_WHOLE)
        return;
    int32_t slot = find(blends, &factors);
    if (slot == blends->count) {
        slot = 0;
        for (int32_t i = 1; i < blends->count; i++)
            slot = blends->used[i] < blends->used[slot] ? i : slot;
        if (blends->used[slot] == blends->frame)
            return;
        blends->factors[slot] = factors;
        __builtin_memset(blends->tables + (ptrdiff_t)slot * TABLE_SIZE, UNBLENDED, TABLE_SIZE);
    }
    blends->used[slot] = blends->frame;
}

BlendJob blends_find(const BlendTables *blends, const Surface *surface, const View *view)
{
    const BlendFactors factors = factors_of(blends->level, surface, view);
    const int32_t slot = find(blends, &factors);
    return (BlendJob){factors, blends->palette, blends->level->colours->cube,
                      slot < blends->count ? blends->tables + (ptrdiff_t)slot * TABLE_SIZE : NULL};
}
