#include "render/effects/fog.h"

#include "render/kernels/jobs/inline.h"

enum {
    SKY_DEPTH = 768,    /* units; the sky is fogged as if it were this far away */
    FARTHEST = 1 << 15, /* units that the table need reach */
    LEAST_IN_SPANS = 3, /* of FADE_FULL; less is not worth a pass */
};

/* The amount of fog is 1 - exp(-t^2), where t = depth * density / 64. From 5/8 of the way to the
 * horizon, it also rises at least steadily to full. */
static int32_t amount_at(const FogTable *fog, int32_t depth)
{
    int32_t t = int_min(wide_saturate((int64_t)depth * fog->density / 64), FIXED16(4));
    enum { SQUARINGS = 8 }; /* exp(-t^2) is nearly (1 - t^2 / 256) ^ 256 */
    Fixed30 left = FIXED30_ONE - fixed_multiply(t, t, 2 * 16 - 30 + SQUARINGS);
    for (int i = 0; i < SQUARINGS; i++)
        left = fixed_multiply(left, left, 30);
    int32_t amount =
        FADE_FULL - fixed_multiply(left + FIXED30_ONE / (2 * FADE_FULL), FADE_FULL, 30);
    int32_t horizon = fog->horizon >> 16;
    if (fog->horizon > 0)
        amount = int_max(amount, (8 * depth - 5 * horizon) * FADE_FULL / (3 * horizon + 1) + 1);
    return int_min(amount, FADE_FULL);
}

void fog_set(FogTable *fog, const Air *air)
{
    enum { LEAST_AMOUNT = 3 }; /* less is hardly seen, and nearby walls then cost nothing */
    if (fog->density == air->fog && fog->horizon == air->horizon)
        return;
    *fog = (FogTable){.density = air->fog, .horizon = air->horizon};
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

/* Pixels alternate between two rows of the fade table, which dithers them. */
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

KERNEL_STEP void fade_span(uint8_t *pixels, int32_t count, const FadeTable *fade, int32_t amount,
                           int32_t dither)
{
    fade_run(pixels, count, fade->rows[(amount + dither) >> FADE_DITHER_BITS],
             fade->rows[(amount + (dither ^ 2)) >> FADE_DITHER_BITS]);
}

INNER_LOOP void fog_evenly(const PixelSpan *span, const PixelSpan *end, const Band *shared_band,
                           int32_t amount)
{
    const Band band = *shared_band;
    do
        fade_span(span_pixels(&band, span), span->right - span->left, band.to_fog, amount,
                  fade_dither(span->left, span->row));
    while (++span != end);
}

/* Fogs spans in runs, over each of which the depth changes by a tenth or less. */
INNER_LOOP void fog_by_depth(const PixelSpan *span, const PixelSpan *end, const Band *shared_band,
                             const VisibleSurface *visible)
{
    enum { SHORT_RUN = 16, LONG_RUN = 512 };
    const Band band = *shared_band;
    const uint8_t *amounts = band.fog->amounts;
    const uint32_t scale = visible->depth_scale >> band.fog->shift;
    const uint32_t step = visible->inverse_z.step[0];
    const Gradient inverse_z = {gradient_at(&visible->inverse_z, 0, band.top),
                                {step, visible->inverse_z.step[1]}};
    const uint32_t horizon =
        gradient_at(&inverse_z, span->left, span->row) / ((uint32_t)int_abs((int32_t)step) | 1);
    const int32_t run = int_clamp((int32_t)(horizon / 10), SHORT_RUN, LONG_RUN) & -2;
    do {
        uint8_t *pixels = span_pixels(&band, span);
        uint32_t at = gradient_at(&inverse_z, span->left, span->row);
        const int32_t dither = fade_dither(span->left, span->row);
        for (int32_t left = span->right - span->left; left > 0; left -= run) {
            const int32_t count = int_min(left, run);
            const uint32_t middle =
                (at + step * (uint32_t)(count >> 1)) >> INVERSE_Z_DROPPED_BITS | 1;
            const int32_t amount = amounts[int_min((int32_t)(scale / middle), FOG_STEPS - 1)];
            if (amount >= LEAST_IN_SPANS)
                fade_span(pixels, count, band.to_fog, amount, dither);
            pixels += run;
            at += step * (uint32_t)run;
        }
    } while (++span != end);
}

/* The amount of fog at the farthest corner of a patch's bounds, or at the nearest. */
static inline int32_t amount_at_corner(const Band *band, const VisibleSurface *visible,
                                       const ScreenPatch *patch, bool nearest)
{
    if (visible->is_dome)
        return band->fog->sky;
    const int32_t left = patch->first_tile * TILE_WIDTH;
    int32_t x = ((int32_t)visible->inverse_z.step[0] > 0) != nearest
                    ? int_max(left, visible->rect.left)
                    : int_min(left + patch->tile_count * TILE_WIDTH, visible->rect.right);
    int32_t row =
        ((int32_t)visible->inverse_z.step[1] > 0) != nearest ? patch->first_row : patch->end_row;
    int32_t step = visible_depth_at(visible, x, band->top + row) >> band->fog->shift;
    return band->fog->amounts[int_min(step, FOG_STEPS - 1)];
}

void fog_spans(const Band *band, const VisibleSurface *visible, const ScreenPatch *patch)
{
    enum { EVEN_ENOUGH = 2 }; /* half the way from one row of the fade to the next */
    const int32_t most =
        fog_reaches(band->fog, visible) ? amount_at_corner(band, visible, patch, false) : 0;
    if (most < LEAST_IN_SPANS)
        return;
    const PixelSpan *first = &band->patches->spans[patch->first_span];
    const PixelSpan *end = &band->patches->spans[patch->end_span];
    const int32_t least = amount_at_corner(band, visible, patch, true);
    if (most - least > EVEN_ENOUGH)
        fog_by_depth(first, end, band, visible);
    else if (most + least >= 2 * LEAST_IN_SPANS)
        fog_evenly(first, end, band, (most + least) / 2);
}
