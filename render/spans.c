#include "render/band.h"
#include "render/frame.h"

enum {
    PIECE_BITS = 4,
    PIECE = 1 << PIECE_BITS, /* pixels from one true perspective to the next */
    PIECE_LIMIT = FRAME_SIZE_LIMIT / PIECE + 2,
    DIVISOR_SHIFT = TEXEL_RANGE_BITS + 8 - PIECE_BITS,
};

/* The ramps of a sight at one pixel. */
typedef struct Probe {
    uint32_t nearness, across, down;
} Probe;

/* What the spans of one sight in one band share. Its last texels are 8.4. */
typedef struct Brush {
    const Band *band;
    const uint8_t *texels;
    int32_t ink;
    uint32_t last_across, last_down;
    Probe origin; /* at the band's top left */
    Probe step[2];
 Probe piece;
} Brush;

static inline Brush brush_for(const Band *band, const Sight *sight)
{
    const Ramp *nearness = &sight->nearness;
    const Ramp *texel = sight->texel;
    return (Brush){band,
                   band->texels + sight->first_texel,
                   sight->ink,
                   (uint32_t)sight_last_texel(sight, 0) << 4 | 15,
                   (uint32_t)sight_last_texel(sight, 1) << 4 | 15,
                   {ramp_at(nearness, 0, band->top), ramp_at(&texel[0], 0, band->top),
                    ramp_at(&texel[1], 0, band->top)},
                   {{nearness->step[0], texel[0].step[0], texel[1].step[0]},
                    {nearness->step[1], texel[0].step[1], texel[1].step[1]}},
{nearness->step[0] * PIECE, texel[0].step[0] * PIECE, texel[1].step[0] * PIECE}};
}

static inline Probe probe_along(Probe probe, const Probe *step, uint32_t count)
{
    return (Probe){probe.nearness + step->nearness * count, probe.across + step->across * count,
                   probe.down + step->down * count};
}

static inline uint32_t confine(int32_t coordinate, uint32_t last)
{
    if (__builtin_expect((uint32_t)coordinate > last, 0))
        return coordinate < 0 ? 0 : last;
    return (uint32_t)coordinate;
}

/* A station is the texel at the end of a piece, in 8.4, with across above down in one word. So the
 * difference of two is exactly a piece's step in 8.8, and no carry passes between the halves.
 * A pixel in a shape's margin may be past the surface's edge, or even past its horizon. */
static inline uint32_t station_at(const Brush *brush, Probe probe)
{
    int32_t divisor = (int32_t)(probe.nearness >> DIVISOR_SHIFT) + 1;
    return confine((int32_t)probe.across / divisor, brush->last_across) << 16 |
           confine((int32_t)probe.down / divisor, brush->last_down);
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

/* These two stay functions of their own so that, on a CPU with seven registers, they have them all. */
static __attribute__((noinline)) void draw_pieces(const uint32_t *stations, const uint8_t *texels, uint8_t *pixels, const uint8_t *end)
{
    for (uint32_t at = *stations << PIECE_BITS; pixels != end; pixels += PIECE, stations++) {
        const uint32_t step = stations[1] - stations[0];
#pragma GCC unroll 16
        for (int i = 0; i < PIECE; i++, at += step)
            pixels[i] = fetch(texels, at);
    }
}

static __attribute__((noinline)) void draw_rest(uint32_t at, const uint8_t *texels, uint8_t *pixels, uint32_t step, int32_t count)
{
#pragma GCC unroll 4
    for (int32_t run = PIECE / 2; run > 0; run /= 2) {
        if (!(count & run))
            continue;
#pragma GCC unroll 8
        for (int i = 0; i < run; i++, at += step)
            pixels[i] = fetch(texels, at);
        pixels += run;
    }
    *pixels = fetch(texels, at);
}

static void draw_span(const Brush *brush, int32_t row, int32_t left, int32_t right)
{
    uint8_t *pixels = brush->band->pixels + row * brush->band->pitch + left;
    if (brush->ink != TEXTURED) {
        __builtin_memset(pixels, brush->ink, (size_t)(right - left));
        return;
    }
    const int32_t whole = (right - left - 1) & -PIECE;
    const int32_t rest = (right - left - 1) & (PIECE - 1); /* steps, so one pixel more */
    Probe probe = probe_along(probe_along(brush->origin, &brush->step[1], (uint32_t)row), &brush->step[0], (uint32_t)left);
    uint32_t from = station_at(brush, probe);
    if (whole) {
        uint32_t stations[PIECE_LIMIT];
        uint32_t *station = stations;
        *station = from;
        for (const uint32_t *last = stations + (whole >> PIECE_BITS); station != last;) {
            probe = probe_along(probe, &brush->piece, 1);
            *++station = station_at(brush, probe);
        }
        from = *station;
        draw_pieces(stations, brush->texels, pixels, pixels + whole);
    }
    uint32_t step = 0;
    if (rest) { /* rounding toward zero keeps each coordinate between its ends */
        uint32_t to = station_at(brush, probe_along(probe, &brush->step[0], (uint32_t)rest));
        int32_t down = (int16_t)(to - from);
        int32_t across = (int32_t)(to - from - (uint32_t)down) >> (16 - PIECE_BITS);
        step = ((uint32_t)(across / rest) << 16) + (uint32_t)(down * PIECE / rest);
    }
    draw_rest(from << PIECE_BITS, brush->texels, pixels + whole, step, rest);
}

/* A span that may go on in the next tile. */
typedef struct Span {
    int32_t left, right;
} Span;

/* Adds each run of set bits to the span, or draws the span and starts another. */
static inline Span add_runs(const Brush *brush, int32_t row, Span span, int32_t x, uint32_t pixels)
{
    if (pixels == ~0U && x == span.right)
        return (Span){span.left, x + TILE_WIDTH};
    while (pixels) {
        int32_t left = x + __builtin_ctz(pixels);
        if (left != span.right) {
            if (span.right > 0)
                draw_span(brush, row, span.left, span.right);
            span.left = left;
        }
        uint32_t carried = (pixels | (pixels - 1)) + 1;
        span.right = x + (carried ? __builtin_ctz(carried) : TILE_WIDTH);
        pixels &= carried;
    }
    return span;
}

void spans_draw_block(const Band *band, const Sight *sight, int32_t left, int32_t row,
                      uint64_t pixels)
{
    const Brush brush = brush_for(band, sight);
    for (; pixels; pixels >>= 16, row++) {
        Span span = add_runs(&brush, row, (Span){0, 0}, left, pixels & 0xFFFF);
        if (span.right > 0)
            draw_span(&brush, row, span.left, span.right);
    }
}

void spans_draw_patch(const Band *band, const Sight *sight, const Patch *patch)
{
    const Brush brush = brush_for(band, sight);
    const uint16_t *columns = &band->patches->columns[patch->first_tile];
    const uint16_t *end = columns + patch->tile_count;
    for (int32_t row = patch->first_row; row < patch->end_row; row++) {
        const Tile *tile = &band->patches->tiles[patch->first_tile];
        Span span = {0, 0};
        for (const uint16_t *column = columns; column != end; column++, tile++)
            span = add_runs(&brush, row, span, *column * TILE_WIDTH, tile->rows[row]);
        if (span.right > 0)
            draw_span(&brush, row, span.left, span.right);
    }
}
