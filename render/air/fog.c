#include "render/air/fog.h"

#include "render/kernels/kernel.h"

enum {
    SKY_DEPTH = 768,
    FARTHEST = 1 << 15,
    LEAST_IN_SPANS = 3, /* of FADE_FULL; less is not worth a pass */
};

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

/* Pixels take turns between two rows of the fade. */
KERNEL_STEP uint8_t *fade_pixels(uint8_t *pixels, int count, const uint8_t *first,
                                 const uint8_t *second)
{
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        pixels[i] = (i % 2 ? second : first)[pixels[i]];
    return pixels + count;
}

static inline void fade_run(uint8_t *pixels, int32_t count, const uint8_t *first,
                            const uint8_t *second)
{
    for (const uint8_t *end = pixels + (count & -8); pixels != end;)
        pixels = fade_pixels(pixels, 8, first, second);
#pragma GCC unroll 4
    for (int part = 4; part > 0; part /= 2)
        if (count & part)
            pixels = fade_pixels(pixels, part, first, second);
}

/* A small frame is fogged span by span, in runs over which the depth changes by a tenth or less. */
INNER_LOOP void fog_spans(const Band *band, const Sight *sight, const Span *span, const Span *end)
{
    enum { SHORT_RUN = 16, LONG_RUN = 512 };
    const Fade *fade = band->to_fog;
    const uint8_t *amounts = band->fog->amounts;
    const uint32_t scale = sight->depth_scale >> band->fog->shift;
    const uint32_t slant = sight->nearness.step[0];
    const uint32_t horizon = ramp_at(&sight->nearness, span->left, band->top + span->row) /
                             ((uint32_t)int_abs((int32_t)slant) | 1);
    const int32_t run =
        sight->is_dome ? LONG_RUN : int_clamp((int32_t)(horizon / 10), SHORT_RUN, LONG_RUN);
    int32_t amount = band->fog->sky;
    do {
        const uint32_t origin = ramp_at(&sight->nearness, 0, band->top + span->row);
        for (int32_t x = span->left, count; x != span->right; x += count) {
            count = int_min(span->right - x, run);
            if (!sight->is_dome)
                amount = amounts[int_min(
                    (int32_t)(scale / ((origin + slant * (uint32_t)(x + (count >> 1))) >> 16 | 1)),
                    FOG_STEPS - 1)];
            if (amount >= LEAST_IN_SPANS)
                fade_run(band->pixels + (ptrdiff_t)span->row * band->pitch + x, count,
                         fade_row(fade, amount, x, span->row),
                         fade_row(fade, amount, x + 1, span->row));
        }
    } while (++span != end);
}

/* At the farthest corner of a patch's tiles. */
static int32_t most_amount(const Band *band, const Sight *sight, const Patch *patch)
{
    if (sight->is_dome)
        return band->fog->sky;
    const int32_t left = band->patches->columns[patch->first_tile] * TILE_WIDTH;
    int32_t x = (int32_t)sight->nearness.step[0] > 0
                    ? int_max(left, sight->rect.left)
                    : int_min(left + patch->tile_count * TILE_WIDTH, sight->rect.right);
    int32_t row = (int32_t)sight->nearness.step[1] > 0 ? patch->first_row : patch->end_row;
    int32_t step = sight_depth_at(sight, x, band->top + row) >> band->fog->shift;
    return band->fog->amounts[int_min(step, FOG_STEPS - 1)];
}

void fog_patch(const Band *band, const Sight *sight, const Patch *patch)
{
    const Span *spans = band->patches->spans;
    if (fog_reaches(band->fog, sight) && most_amount(band, sight, patch) >= LEAST_IN_SPANS)
        fog_spans(band, sight, &spans[patch->first_span], &spans[patch->end_span]);
}
