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
    PIECE = 1 << PIECE_BITS, /* pixels in a short leg, and half a long one */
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

/* A station's coordinates have just so many fraction bits that the difference of two, taken as one
 * word, is exactly a leg's step in 8.8. So no carry passes between the halves. */
typedef union Station {
    uint32_t both;
    struct {
        uint16_t down, across;
    };
} Station;

/* A pixel in a shape's margin may be past the surface's edge, or even past its horizon. */
static inline void set_station(Station *station, Probe probe, const uint32_t last[2], int bits)
{
    int32_t divisor = (int32_t)(probe.nearness >> (TEXEL_RANGE_BITS + bits)) + 1;
    station->across = (uint16_t)confine((int32_t)probe.across / divisor, last[0]);
    station->down = (uint16_t)confine((int32_t)probe.down / divisor, last[1]);
}

/* The step that goes between two stations in fewer pixels than a leg has. Rounding toward zero
 * keeps each coordinate between its ends. */
static inline uint32_t step_over(const Station *from, const Station *to, int32_t pixels,
                                 int leg_bits)
{
    return ((uint32_t)((to->across - from->across) * (1 << leg_bits) / pixels) << 16) +
           (uint32_t)((to->down - from->down) * (1 << leg_bits) / pixels);
}

/* A span's course is the stations at the ends of its whole legs, and then the step for the rest. */
KERNEL_STEP void plot(Station *course, const Span *span, const Span *end, const Sight *sight,
                      int32_t top, int leg_bits)
{
    const int bits = 8 - leg_bits;
    const Probe right = probe_step(sight, 0);
    const Probe down = probe_step(sight, 1);
    const Probe origin =
        probe_along((Probe){sight->nearness.origin, sight->texel[0].origin, sight->texel[1].origin},
                    down, (uint32_t)top);
    const uint32_t last[2] = {((uint32_t)(sight_last_texel(sight, 0) + 1) << bits) - 1,
                              ((uint32_t)(sight_last_texel(sight, 1) + 1) << bits) - 1};
    do {
        Probe probe = probe_along(probe_along(origin, down, span->row), right, span->left);
        const uint32_t length = span->right - span->left - 1U;
        const Station *const stop = course + (length >> leg_bits);
        set_station(course, probe, last, bits);
        while (course != stop) {
            probe = probe_along(probe, right, 1U << leg_bits);
            set_station(++course, probe, last, bits);
        }
        const uint32_t rest = length & ((1U << leg_bits) - 1);
        if (rest) {
            set_station(course + 1, probe_along(probe, right, rest), last, bits);
            course[1].both = step_over(course, course + 1, (int32_t)rest, leg_bits);
        }
        course += 2;
    } while (++span != end);
}

INNER_LOOP void plot_short_legs(Station *course, const Span *span, const Span *end,
                                const Sight *sight, int32_t top)
{
    plot(course, span, end, sight, top, PIECE_BITS);
}

INNER_LOOP void plot_long_legs(Station *course, const Span *span, const Span *end,
                               const Sight *sight, int32_t top)
{
    plot(course, span, end, sight, top, PIECE_BITS + 1);
}

/* A leg of n pixels strays by n * n / 4d of them, where d is how far along the row its horizon is.
 * A long leg is allowed one pixel, and has stations to an eighth of a texel. */
static bool can_take_long_legs(const Sight *sight, const Span *span, int32_t top)
{
    const int32_t nearness =
        (int32_t)ramp_at(&sight->nearness, (span->left + span->right) >> 1, top + span->row);
    return !sight->is_magnified &&
           nearness >> 2 * PIECE_BITS > int_abs((int32_t)sight->nearness.step[0]);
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

/* Returns where the texel of the pixel after them is. */
KERNEL_STEP uint32_t draw_pairs(uint8_t *pixels, int count, const uint8_t *texels, uint32_t at,
                                uint32_t step, Pair *pair)
{
#pragma GCC unroll 16
    for (int i = 0; i < count; i += 2, at += step) {
        pair->each[0] = fetch(texels, at);
        pair->each[1] = fetch(texels, at += step);
        __builtin_memcpy(pixels + i, &pair->both, sizeof pair->both);
    }
    return at;
}

KERNEL_STEP void follow(const Station *course, const Span *span, const Span *end,
                        const Band *shared_band, const uint8_t *texels, int leg_bits)
{
    const Band band = *shared_band;
    const int leg = 1 << leg_bits;
    Pair pair = {0};
    do {
        uint8_t *pixels = span_pixels(&band, span);
        const uint32_t rest = span->right - span->left - 1U;
        /* NOLINTBEGIN(clang-analyzer-core.*): plot wrote all that is used here. */
        uint32_t at = course->both << leg_bits;
        for (const uint8_t *stop = pixels + (rest & -leg); pixels != stop; pixels += leg, course++)
            at = draw_pairs(pixels, leg, texels, at, course[1].both - course[0].both, &pair);
        const uint32_t step = course[1].both;
        course += 2;
        /* NOLINTEND(clang-analyzer-core.*) */
        if (leg > PIECE && rest & PIECE) {
            at = draw_pairs(pixels, PIECE, texels, at, step, &pair);
            pixels += PIECE;
        }
        pixels += rest & (PIECE - 2);
        switch (rest & (PIECE - 2)) { /* one jump is easier to foresee than a loop */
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

INNER_LOOP void follow_short_legs(const Station *course, const Span *span, const Span *end,
                                  const Band *band, const uint8_t *texels)
{
    follow(course, span, end, band, texels, PIECE_BITS);
}

INNER_LOOP void follow_long_legs(const Station *course, const Span *span, const Span *end,
                                 const Band *band, const uint8_t *texels)
{
    follow(course, span, end, band, texels, PIECE_BITS + 1);
}

/* For at most SPANS_A_PASS. */
static inline void texture_spans(const Band *band, const Sight *sight, const Span *span,
                                 const Span *end)
{
    Station courses[COURSE_LIMIT];
    if (can_take_long_legs(sight, span, band->top)) {
        plot_long_legs(courses, span, end, sight, band->top);
        follow_long_legs(courses, span, end, band, band->texels + sight->first_texel);
    } else {
        plot_short_legs(courses, span, end, sight, band->top);
        follow_short_legs(courses, span, end, band, band->texels + sight->first_texel);
    }
}

KERNEL_STEP void draw_spans(const Band *band, const Sight *sight, const Span *span, const Span *end)
{
    if (sight->ink != TEXTURED) {
        for (; span != end; span++)
            __builtin_memset(span_pixels(band, span), sight->ink,
                             (size_t)(span->right - span->left));
        return;
    }
    for (; end - span > SPANS_A_PASS; span += SPANS_A_PASS)
        texture_spans(band, sight, span, span + SPANS_A_PASS);
    if (span != end)
        texture_spans(band, sight, span, end);
}

/* Adds a span for each run of set bits. */
static inline Span *add_runs(Span *span, uint32_t bits, int32_t x, int32_t row)
{
    while (bits) {
        const Span run = take_run(&bits);
        *span++ = (Span){(uint16_t)(x + run.left), (uint16_t)(x + run.right), (uint16_t)row};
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
