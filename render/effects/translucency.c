#include "render/effects/translucency.h"

#include "data/base/stamp.h"

enum { TABLE_SIZE = 256 * 256 };

void blends_init(BlendTables *blends, Arena *arena, const Level *level, int32_t count)
{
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
    BlendFactors factors = {.own = (uint32_t)(FIXED16_ONE - transmission) >> 8};
    for (int c = 0; c < 3; c++)
        factors.passed[2 - c] = (uint32_t)mover_passes(pane, transmission, c);
    return factors;
}

/* Returns `count` if no table is for it. */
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

static inline uint32_t mix(const BlendJob *blend, int channel, uint32_t own, uint32_t behind)
{
    const uint8_t *plane = blend->palette->planes[channel];
    const uint32_t sum =
        plane[behind] * blend->factors.passed[channel] + plane[own] * blend->factors.own;
    return (uint32_t)int_min((int32_t)((sum + BLEND_WHOLE / 2) / BLEND_WHOLE), 255);
}

uint8_t blend_compute(const BlendJob *blend, uint32_t pair)
{
    const uint32_t own = pair >> 8, behind = pair & 255;
    const uint8_t pixel =
        own == CLEAR_PIXEL
            ? (uint8_t)behind
            : blend->cube[colour_cube_index(mix(blend, 2, own, behind), mix(blend, 1, own, behind),
                                            mix(blend, 0, own, behind))];
    if (blend->table)
        __atomic_store_n(&blend->table[pair], pixel, __ATOMIC_RELAXED);
    return pixel;
}
