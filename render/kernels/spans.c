/* A span is cut into subspans. Perspective is exact at the points between them, and the mapping is
 * affine within each.
 *
 *     span      |-----------------------------------------|
 *     subspans  |   16 or 32    |   16 or 32    |  rest   |
 *     points    *               *               *         *
 *
 * One pass works out the points of many spans, and a second draws between them. */
#include "render/kernels/spans.h"

#include "render/kernels/jobs/inline.h"

enum {
    SHORT_SUBSPAN_BITS = 4,
    SHORT_SUBSPAN = 1 << SHORT_SUBSPAN_BITS, /* pixels; a long subspan has twice as many */
    SPAN_FRACTION_BITS = 8,                  /* of u and v, as they step from pixel to pixel */
    SPANS_A_PASS = 256,
    POINT_LIMIT = 2 * SPANS_A_PASS + BAND_HEIGHT * FRAME_SIZE_LIMIT / SHORT_SUBSPAN,
};

/* 1/z, u/z and v/z at one pixel. */
typedef struct Interpolants {
    uint32_t inverse_z, u, v;
} Interpolants;

static inline Interpolants advance(Interpolants values, Interpolants step, uint32_t count)
{
    return (Interpolants){values.inverse_z + step.inverse_z * count, values.u + step.u * count,
                          values.v + step.v * count};
}

static inline Interpolants interpolant_steps(const VisibleSurface *visible, int axis)
{
    return (Interpolants){visible->inverse_z.step[axis], visible->texel[0].step[axis],
                          visible->texel[1].step[axis]};
}

static inline uint32_t clamp_coordinate(int32_t coordinate, uint32_t last)
{
    if (__builtin_expect((uint32_t)coordinate > last, 0))
        return coordinate < 0 ? 0 : last;
    return (uint32_t)coordinate;
}

/* u and v after a perspective divide. They have just so many fraction bits that the difference of
 * two points, taken as one word, is exactly a pixel's step in 8.8. So no carry passes between the
 * halves. */
typedef union PerspectivePoint {
    uint32_t both;
    struct {
        uint16_t v, u;
    };
} PerspectivePoint;

/* The perspective divide, to `bits` fraction bits. It clamps, since a pixel in a polygon's margin
 * may be past the surface's edge, or even past its horizon. */
static inline void set_point(PerspectivePoint *point, Interpolants values, const uint32_t last[2],
                             int bits)
{
    int32_t divisor = (int32_t)(values.inverse_z >> (TEXEL_RANGE_BITS + bits)) + 1;
    point->u = (uint16_t)clamp_coordinate((int32_t)values.u / divisor, last[0]);
    point->v = (uint16_t)clamp_coordinate((int32_t)values.v / divisor, last[1]);
}

/* The step between two points that are less than a whole subspan apart. Rounding toward zero keeps
 * each coordinate between its ends. */
static inline uint32_t step_over(const PerspectivePoint *from, const PerspectivePoint *to,
                                 int32_t pixels, int subspan_bits)
{
    return ((uint32_t)((to->u - from->u) * (1 << subspan_bits) / pixels) << 16) +
           (uint32_t)((to->v - from->v) * (1 << subspan_bits) / pixels);
}

/* Writes for each span the points at the ends of its whole subspans, and then the step for the
 * rest. */
KERNEL_STEP void compute_points(PerspectivePoint *points, const PixelSpan *span,
                                const PixelSpan *end, const VisibleSurface *visible, int32_t top,
                                int subspan_bits)
{
    const int bits = SPAN_FRACTION_BITS - subspan_bits;
    const Interpolants right = interpolant_steps(visible, 0);
    const Interpolants down = interpolant_steps(visible, 1);
    const Interpolants origin =
        advance((Interpolants){visible->inverse_z.origin, visible->texel[0].origin,
                               visible->texel[1].origin},
                down, (uint32_t)top);
    const uint32_t last[2] = {((uint32_t)(visible_last_texel(visible, 0) + 1) << bits) - 1,
                              ((uint32_t)(visible_last_texel(visible, 1) + 1) << bits) - 1};
    do {
        Interpolants values = advance(advance(origin, down, span->row), right, span->left);
        const uint32_t length = span->right - span->left - 1U;
        const PerspectivePoint *const stop = points + (length >> subspan_bits);
        set_point(points, values, last, bits);
        while (points != stop) {
            values = advance(values, right, 1U << subspan_bits);
            set_point(++points, values, last, bits);
        }
        const uint32_t rest = length & ((1U << subspan_bits) - 1);
        if (rest) {
            set_point(points + 1, advance(values, right, rest), last, bits);
            points[1].both = step_over(points, points + 1, (int32_t)rest, subspan_bits);
        }
        points += 2;
    } while (++span != end);
}

INNER_LOOP void compute_short_points(PerspectivePoint *points, const PixelSpan *span,
                                     const PixelSpan *end, const VisibleSurface *visible,
                                     int32_t top)
{
    compute_points(points, span, end, visible, top, SHORT_SUBSPAN_BITS);
}

INNER_LOOP void compute_long_points(PerspectivePoint *points, const PixelSpan *span,
                                    const PixelSpan *end, const VisibleSurface *visible,
                                    int32_t top)
{
    compute_points(points, span, end, visible, top, SHORT_SUBSPAN_BITS + 1);
}

/* An affine subspan of n pixels strays by n * n / 4d pixels, where d is the distance along the row
 * to the surface's horizon. A long one is allowed one pixel. Its points are only good to an eighth
 * of a texel, which would show on a magnified surface. */
static bool allows_long_subspans(const VisibleSurface *visible, const PixelSpan *span, int32_t top)
{
    const int32_t inverse_z =
        (int32_t)gradient_at(&visible->inverse_z, (span->left + span->right) >> 1, top + span->row);
    return !visible->is_magnified &&
           inverse_z >> 2 * SHORT_SUBSPAN_BITS > int_abs((int32_t)visible->inverse_z.step[0]);
}

/* The texel at `at`, which has u in its top half and v in its bottom half, each as 8.8. */
static inline uint8_t fetch(const uint8_t *texels, uint32_t at)
{
    _Static_assert(TEXEL_PITCH == 256, "the whole parts are the two bytes of the offset");
    union {
        uint32_t offset;
        uint8_t bytes[4];
    } texel = {at >> (16 + SPAN_FRACTION_BITS)};
    texel.bytes[1] = (uint8_t)(at >> SPAN_FRACTION_BITS);
    return texels[texel.offset];
}

/* Two pixels go in each store. */
typedef union PixelPair {
    uint16_t both;
    uint8_t each[2];
} PixelPair;

/* Draws an even `count` of pixels. Returns `at` for the pixel after them. */
KERNEL_STEP uint32_t draw_pairs(uint8_t *pixels, int count, const uint8_t *texels, uint32_t at,
                                uint32_t step, PixelPair *pair)
{
#pragma GCC unroll 16
    for (int i = 0; i < count; i += 2, at += step) {
        pair->each[0] = fetch(texels, at);
        pair->each[1] = fetch(texels, at += step);
        __builtin_memcpy(pixels + i, &pair->both, sizeof pair->both);
    }
    return at;
}

KERNEL_STEP void draw_subspans(const PerspectivePoint *points, const PixelSpan *span,
                               const PixelSpan *end, const Band *shared_band, const uint8_t *texels,
                               int subspan_bits)
{
    const Band band = *shared_band;
    const int subspan = 1 << subspan_bits;
    PixelPair pair = {0};
    do {
        uint8_t *pixels = span_pixels(&band, span);
        const uint32_t rest = span->right - span->left - 1U;
        /* NOLINTBEGIN(clang-analyzer-core.*): compute_points() wrote all that is used here. */
        uint32_t at = points->both << subspan_bits;
        for (const uint8_t *stop = pixels + (rest & -subspan); pixels != stop;
             pixels += subspan, points++)
            at = draw_pairs(pixels, subspan, texels, at, points[1].both - points[0].both, &pair);
        const uint32_t step = points[1].both;
        points += 2;
        /* NOLINTEND(clang-analyzer-core.*) */
        if (subspan > SHORT_SUBSPAN && rest & SHORT_SUBSPAN) {
            at = draw_pairs(pixels, SHORT_SUBSPAN, texels, at, step, &pair);
            pixels += SHORT_SUBSPAN;
        }
        pixels += rest & (SHORT_SUBSPAN - 2);
        switch (rest & (SHORT_SUBSPAN - 2)) { /* one jump predicts better than a loop */
        case 14:
            at = draw_pairs(pixels - 14, 2, texels, at, step, &pair); /* falls through */
        case 12:
            at = draw_pairs(pixels - 12, 2, texels, at, step, &pair); /* falls through */
        case 10:
            at = draw_pairs(pixels - 10, 2, texels, at, step, &pair); /* falls through */
        case 8:
            at = draw_pairs(pixels - 8, 2, texels, at, step, &pair); /* falls through */
        case 6:
            at = draw_pairs(pixels - 6, 2, texels, at, step, &pair); /* falls through */
        case 4:
            at = draw_pairs(pixels - 4, 2, texels, at, step, &pair); /* falls through */
        case 2:
            at = draw_pairs(pixels - 2, 2, texels, at, step, &pair); /* falls through */
        default:
            break;
        }
        if (rest & 1)
            draw_pairs(pixels, 2, texels, at, step, &pair);
        else
            *pixels = fetch(texels, at);
    } while (++span != end);
}

INNER_LOOP void draw_short_subspans(const PerspectivePoint *points, const PixelSpan *span,
                                    const PixelSpan *end, const Band *band, const uint8_t *texels)
{
    draw_subspans(points, span, end, band, texels, SHORT_SUBSPAN_BITS);
}

INNER_LOOP void draw_long_subspans(const PerspectivePoint *points, const PixelSpan *span,
                                   const PixelSpan *end, const Band *band, const uint8_t *texels)
{
    draw_subspans(points, span, end, band, texels, SHORT_SUBSPAN_BITS + 1);
}

static inline void texture_spans(const Band *band, const VisibleSurface *visible,
                                 const PixelSpan *span, const PixelSpan *end)
{
    ASSERT(span < end && end - span <= SPANS_A_PASS);
    PerspectivePoint points[POINT_LIMIT];
    if (allows_long_subspans(visible, span, band->top)) {
        compute_long_points(points, span, end, visible, band->top);
        draw_long_subspans(points, span, end, band, band->texels + visible->first_texel);
    } else {
        compute_short_points(points, span, end, visible, band->top);
        draw_short_subspans(points, span, end, band, band->texels + visible->first_texel);
    }
}

KERNEL_STEP void draw_spans(const Band *band, const VisibleSurface *visible, const PixelSpan *span,
                            const PixelSpan *end)
{
    if (visible->ink != TEXTURED) {
        for (; span != end; span++)
            __builtin_memset(span_pixels(band, span), visible->ink,
                             (size_t)(span->right - span->left));
        return;
    }
    for (; end - span > SPANS_A_PASS; span += SPANS_A_PASS)
        texture_spans(band, visible, span, span + SPANS_A_PASS);
    if (span != end)
        texture_spans(band, visible, span, end);
}

/* Adds a span for each run of set bits. */
static inline PixelSpan *add_runs(PixelSpan *span, uint32_t bits, int32_t x, int32_t row)
{
    while (bits) {
        const PixelSpan run = take_run(&bits);
        *span++ = (PixelSpan){(uint16_t)(x + run.left), (uint16_t)(x + run.right), (uint16_t)row};
    }
    return span;
}

void spans_draw_block(const Band *band, const VisibleSurface *visible, int32_t left, int32_t row,
                      uint64_t pixels)
{
    PixelSpan spans[BLOCK_HEIGHT * BLOCK_WIDTH / 2];
    PixelSpan *end = spans;
    for (; pixels; pixels >>= BLOCK_WIDTH, row++)
        end = add_runs(end, pixels & 0xFFFF, left, row);
    draw_spans(band, visible, spans, end);
}

void spans_draw_patch(const Band *band, const VisibleSurface *visible, const ScreenPatch *patch)
{
    const PatchList *patches = band->patches;
    draw_spans(band, visible, &patches->spans[patch->first_span], &patches->spans[patch->end_span]);
}

void spans_draw_tiles(const Band *band, const VisibleSurface *visible, const ScreenPatch *patch)
{
    const PatchList *patches = band->patches;
    for (int32_t tile = patch->first_tile; tile < patch->first_tile + patch->tile_count; tile++) {
        PixelSpan spans[BAND_HEIGHT * TILE_WIDTH / 2];
        PixelSpan *end = spans;
        for (int32_t row = patch->first_row; row < patch->end_row; row++)
            end = add_runs(end, patches->tiles[tile].rows[row], patches->columns[tile] * TILE_WIDTH,
                           row);
        draw_spans(band, visible, spans, end);
    }
}
