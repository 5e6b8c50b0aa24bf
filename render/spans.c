/* Texture mapping row by row. Perspective is true at stations, and linear between them.
 *
 *     span      |-----------------------------------------|
 *     legs      |   16 or 32    |   16 or 32    |  rest   |
 *     stations  *               *               *         *
 *
 * One pass plots the courses of many spans, and a second follows them. */
#include "render/kernels/kernel.h"

enum {
    PIECE_BITS = 4,
    PIECE = 1 << PIECE_BITS, /* pixels to each step of a course */
    SPANS_A_PASS = 256,
    COURSE_LIMIT = 2 * SPANS_A_PASS + BAND_HEIGHT * FRAME_SIZE_LIMIT / PIECE,
};

/* The ramps of a sight at one pixel. */
typedef struct Probe {
    uint32_t nearness, across, down;
} Probe;

static inline Probe probe_along(Probe probe, Probe step, uint32_t count)
{
    return (Probe){probe.nearness + step.nearness * count, probe.across + step.across * count,
                   probe.down + step.down * count};
}

static inline Probe probe_step(const Sight *sight, int axis)
{
    return (Probe){sight->nearness.step[axis], sight->texel[0].step[axis],
                   sight->texel[1].step[axis]};
}

static inline uint32_t confine(int32_t coordinate, uint32_t last)
{
    if (__builtin_expect((uint32_t)coordinate > last, 0))
        return coordinate < 0 ? 0 : last;
    return (uint32_t)coordinate;
}

/* A station has across above down in one word, each with just so many fraction `bits` that the
 * difference of two is exactly a leg's step in 8.8. So no carry passes between the halves.
 * A pixel in a shape's margin may be past the surface's edge, or even past its horizon. */
static inline uint32_t station_at(Probe probe, const uint32_t last[2], int bits)
{
    int32_t divisor = (int32_t)(probe.nearness >> (TEXEL_RANGE_BITS + bits)) + 1;
    return confine((int32_t)probe.across / divisor, last[0]) << 16 |
           confine((int32_t)probe.down / divisor, last[1]);
}

/* The step that goes `way` in fewer pixels than a leg has. Rounding toward zero keeps each
 * coordinate between its ends. */
static inline uint32_t step_over(uint32_t way, int32_t pixels, int leg_bits)
{
    int32_t down = (int16_t)way;
    int32_t across = (int32_t)(way - (uint32_t)down) >> (16 - leg_bits);
    return ((uint32_t)(across / pixels) << 16) + (uint32_t)(down * (1 << leg_bits) / pixels);
}

/* A span's course is its first texel, a step for each whole piece, and one for what is left. */
KERNEL_STEP void plot(uint32_t *course, const Span *span, const Span *end, const Sight *sight,
                      int32_t top, int leg_bits)
{
    const int bits = 8 - leg_bits;
    const int32_t leg = 1 << leg_bits;
    const Probe right = probe_step(sight, 0);
    const Probe down = probe_step(sight, 1);
    const Probe origin =
        probe_along((Probe){sight->nearness.origin, sight->texel[0].origin, sight->texel[1].origin},
                    down, (uint32_t)top);
    const uint32_t last[2] = {((uint32_t)(sight_last_texel(sight, 0) + 1) << bits) - 1,
                              ((uint32_t)(sight_last_texel(sight, 1) + 1) << bits) - 1};
    do {
        Probe probe = probe_along(probe_along(origin, down, span->row), right, span->left);
        uint32_t from = station_at(probe, last, bits);
        *course++ = from << leg_bits;
        int32_t rest = span->right - span->left - 1;
        for (; rest >= leg; rest -= leg) {
            probe = probe_along(probe, right, (uint32_t)leg);
            const uint32_t step = station_at(probe, last, bits) - from;
            for (int i = 0; i < leg / PIECE; i++)
                *course++ = step;
            from += step;
        }
        const uint32_t step =
            rest ? step_over(station_at(probe_along(probe, right, (uint32_t)rest), last, bits) -
                                 from,
                             rest, leg_bits)
                 : 0;
        *course++ = step;
        if (leg > PIECE && rest >= PIECE)
            *course++ = step;
    } while (++span != end);
}

INNER_LOOP void plot_short_legs(uint32_t *course, const Span *span, const Span *end,
                                const Sight *sight, int32_t top)
{
    plot(course, span, end, sight, top, PIECE_BITS);
}

INNER_LOOP void plot_long_legs(uint32_t *course, const Span *span, const Span *end,
                               const Sight *sight, int32_t top)
{
    plot(course, span, end, sight, top, PIECE_BITS + 1);
}

/* A leg of n pixels strays by n * n / 4d of them, where d is how far along the row its horizon is.
 * A long leg is allowed one pixel, and has stations to an eighth of a texel. */
static bool can_take_long_legs(const Sight *sight, const Span *span, int32_t top)
{
    const int32_t nearness =
        (int32_t)ramp_at(&sight->nearness, (span->left + span->right) / 2, top + span->row);
    return !sight->is_magnified &&
           nearness / (PIECE * PIECE) > int_abs((int32_t)sight->nearness.step[0]);
}

static inline uint8_t fetch(const uint8_t *texels, uint32_t at)
{
    _Static_assert(TEXEL_PITCH == 256, "the whole parts are the two bytes of the offset");
    union {
        uint32_t offset;
        uint8_t bytes[4];
    } texel = {at >> 24};
    texel.bytes[1] = (uint8_t)(at >> 8);
    return texels[texel.offset];
}

/* Two pixels go in each store. */
typedef union Pair {
    uint16_t both;
    uint8_t each[2];
} Pair;

/* Draws the pixels that come after the one at `at`. Returns where the last of them is. */
KERNEL_STEP uint32_t draw_pairs(uint8_t *pixels, int count, const uint8_t *texels, uint32_t at,
                                uint32_t step, Pair *pair)
{
#pragma GCC unroll 8
    for (int i = 0; i < count; i += 2) {
        pair->each[0] = fetch(texels, at += step);
        pair->each[1] = fetch(texels, at += step);
        __builtin_memcpy(pixels + i, &pair->both, sizeof pair->both);
    }
    return at;
}

INNER_LOOP void follow(const uint32_t *course, const Span *span, const Span *end, const Band *band,
                       const uint8_t *texels)
{
    Pair pair = {0};
    do {
        uint8_t *pixels = span_pixels(band, span);
        uint32_t at = *course++;
        *pixels++ = fetch(texels, at);
        uint32_t rest = span->right - span->left - 1U;
        /* NOLINTBEGIN(clang-analyzer-core.*): plot wrote as many steps as are read here. */
        for (; rest >= PIECE; rest -= PIECE, pixels += PIECE)
            at = draw_pairs(pixels, PIECE, texels, at, *course++, &pair);
        const uint32_t step = *course++;
        /* NOLINTEND(clang-analyzer-core.*) */
#pragma GCC unroll 4
        for (int count = PIECE / 2; count > 1; count /= 2) {
            if (rest & (uint32_t)count) {
                at = draw_pairs(pixels, count, texels, at, step, &pair);
                pixels += count;
            }
        }
        if (rest & 1)
            *pixels = fetch(texels, at + step);
    } while (++span != end);
}

static inline void draw_spans(const Band *band, const Sight *sight, const Span *span,
                              const Span *end)
{
    for (; sight->ink != TEXTURED && span != end; span++)
        __builtin_memset(span_pixels(band, span), sight->ink, (size_t)(span->right - span->left));
    for (const Span *stop; span != end; span = stop) {
        uint32_t courses[COURSE_LIMIT];
        stop = end - span > SPANS_A_PASS ? span + SPANS_A_PASS : end;
        if (can_take_long_legs(sight, span, band->top))
            plot_long_legs(courses, span, stop, sight, band->top);
        else
            plot_short_legs(courses, span, stop, sight, band->top);
        follow(courses, span, stop, band, band->texels + sight->first_texel);
    }
}

/* Adds a span for each run of set bits. */
static inline Span *add_runs(Span *span, uint32_t bits, int32_t x, int32_t row)
{
    for (uint32_t carried; bits; bits &= carried) {
        carried = (bits | (bits - 1)) + 1;
        *span++ =
            (Span){(uint16_t)(x + __builtin_ctz(bits)),
                   (uint16_t)(x + (carried ? __builtin_ctz(carried) : TILE_WIDTH)), (uint16_t)row};
    }
    return span;
}

void spans_draw_block(const Band *band, const Sight *sight, int32_t left, int32_t row,
                      uint64_t pixels)
{
    Span spans[BLOCK_HEIGHT * BLOCK_WIDTH / 2];
    Span *end = spans;
    for (; pixels; pixels >>= BLOCK_WIDTH, row++)
        end = add_runs(end, pixels & 0xFFFF, left, row);
    draw_spans(band, sight, spans, end);
}

void spans_draw_patch(const Band *band, const Sight *sight, const Patch *patch)
{
    const Patches *patches = band->patches;
    if (band->is_small) {
        draw_spans(band, sight, &patches->spans[patch->first_span],
                   &patches->spans[patch->end_span]);
        return;
    }
    for (int32_t tile = patch->first_tile; tile < patch->first_tile + patch->tile_count; tile++) {
        Span spans[BAND_HEIGHT * TILE_WIDTH / 2];
        Span *end = spans;
        for (int32_t row = patch->first_row; row < patch->end_row; row++)
            end = add_runs(end, patches->tiles[tile].rows[row], patches->columns[tile] * TILE_WIDTH,
                           row);
        draw_spans(band, sight, spans, end);
    }
}
