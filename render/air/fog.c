#include "render/air/fog.h"

#include "render/air/shade_map.h"

enum { SKY_DEPTH = 768, FARTHEST = 1 << 15 };

/* 1 - exp(-t^2), where t = depth * density / 64; and from 5/8 of the way to the horizon, at least a
 * steady rise to full. */
static int32_t amount_at(const Fog *fog, int32_t depth)
{
    int32_t t = int_min(wide_saturate((int64_t)depth * fog->density / 64), FIXED16(4));
    Fixed30 left = FIXED30_ONE - fixed_multiply(t, t, 10); /* (1 - t^2 / 256) ^ 256 */
    for (int i = 0; i < 8; i++)
        left = fixed_multiply(left, left, 30);
    int32_t amount = FADE_FULL - fixed_multiply(left + (1 << 22), FADE_FULL, 30);
    int32_t horizon = fog->horizon >> 16;
    if (fog->horizon > 0)
        amount = int_max(amount, (8 * depth - 5 * horizon) * FADE_FULL / (3 * horizon + 1) + 1);
    return int_min(amount, FADE_FULL);
}

void fog_set(Fog *fog, const Air *air)
{
    enum { LEAST_AMOUNT = 3 }; /* less is hardly seen, and nearby walls then cost nothing */
    if (fog->density == air->fog && fog->horizon == air->horizon)
        return;
    *fog = (Fog){.density = air->fog, .horizon = air->horizon};
    while (FOG_STEPS << fog->shift < FARTHEST &&
           amount_at(fog, (FOG_STEPS - 1) << fog->shift) < FADE_FULL)
        fog->shift++;
    for (int32_t i = 0; i < FOG_STEPS; i++) {
        int32_t amount = amount_at(fog, (i + 1) << fog->shift);
        fog->amounts[i] = (uint8_t)int_clamp(
            (amount - LEAST_AMOUNT) * FADE_FULL / (FADE_FULL - LEAST_AMOUNT), 0, FADE_FULL);
        if (fog->amounts[i] == 0)
            fog->clear = (i + 1) << fog->shift;
    }
    fog->sky = amount_at(fog, SKY_DEPTH);
}

typedef struct Fogged {
    const Fog *fog;
    const Sight *sight;
} Fogged;

static inline int32_t amount_by_depth(const void *context, int32_t x, int32_t y)
{
    const Fogged *fogged = context;
    if (fogged->sight->is_dome)
        return fogged->fog->sky;
    return fogged->fog->amounts[int_min(sight_depth_at(fogged->sight, x, y) >> fogged->fog->shift,
                                        FOG_STEPS - 1)];
}

static inline void fade_run(uint8_t *pixel, const uint8_t *end, const uint8_t *first,
                            const uint8_t *second)
{
    for (; end - pixel >= 4; pixel += 4)
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            pixel[i] = (i % 2 ? second : first)[pixel[i]];
    for (int i = 0; pixel + i != end; i++)
        pixel[i] = (i % 2 ? second : first)[pixel[i]];
}

static void fog_spans(const Fogged *fogged, const Fade *fade, const Band *band, const Patch *patch)
{
    const Span *spans = band->patches->spans;
    const int32_t run = 16;
    for (const Span *span = &spans[patch->first_span]; span != &spans[patch->end_span]; span++) {
        uint8_t *row = span_pixels(band, span) - span->left;
        for (int32_t x = span->left; x < span->right; x += run) {
            const int32_t end = int_min(x + run, span->right);
            const int32_t amount = amount_by_depth(fogged, (x + end) / 2, band->top + span->row);
            if (amount > 0)
                fade_run(row + x, row + end, fade_row(fade, amount, x, span->row),
                         fade_row(fade, amount, x + 1, span->row));
        }
    }
}

void fog_apply(const Fog *fog, const Fade *fade, const Band *band, const Sight *sight,
               const Patch *patch)
{
    if (!sight->is_dome && sight->farthest < fog->clear)
        return;
    const Fogged fogged = {fog, sight};
    if (band->is_small) {
        fog_spans(&fogged, fade, band, patch);
        return;
    }
    for (int32_t i = patch->first_tile; i < patch->first_tile + patch->tile_count; i++) {
        int32_t x = band->patches->columns[i] * TILE_WIDTH;
        int32_t far_x = (int32_t)sight->nearness.step[0] > 0 ? x : x + TILE_WIDTH;
        int32_t far_row = (int32_t)sight->nearness.step[1] > 0 ? patch->first_row : patch->end_row;
        if (amount_by_depth(&fogged, far_x, band->top + far_row) > 0)
            shade_tile(band, fade, amount_by_depth, &fogged, x, &band->patches->tiles[i]);
    }
}
