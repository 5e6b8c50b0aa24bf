#include "render/band.h"

enum {
    PIECE = 16,        /* pixels from one true perspective to the next */
    INSET = PIECE - 1, /* in 256ths of a texel: the most that a piece's rounded steps fall short */
    DIVISOR_SHIFT = TEXEL_RANGE_BITS + 8,
};

/* The ramps of a sight at one pixel. */
typedef struct Probe {
    uint32_t nearness, across, down;
} Probe;

/* What the spans of one sight in one band share. Texel coordinates are 8.8. */
typedef struct Brush {
    const Band *band;
    const uint8_t *texels;
    int32_t ink;
    uint32_t last_across, last_down;
    Probe origin; /* at the band's top left */
    Probe step[2];
} Brush;

static inline Brush brush_for(const Band *band, const Sight *sight)
{
    const Ramp *nearness = &sight->nearness;
    const Ramp *texel = sight->texel;
    return (Brush){band,
                   band->texels + sight->first_texel,
                   sight->ink,
                   (uint32_t)sight_last_texel(sight, 0) << 8 | (255 - INSET),
                   (uint32_t)sight_last_texel(sight, 1) << 8 | (255 - INSET),
                   {ramp_at(nearness, 0, band->top), ramp_at(&texel[0], 0, band->top),
                    ramp_at(&texel[1], 0, band->top)},
                   {{nearness->step[0], texel[0].step[0], texel[1].step[0]},
                    {nearness->step[1], texel[0].step[1], texel[1].step[1]}}};
}

static inline Probe probe_along(Probe probe, const Probe *step, uint32_t count)
{
    return (Probe){probe.nearness + step->nearness * count, probe.across + step->across * count,
                   probe.down + step->down * count};
}

typedef struct Texel {
    int32_t across, down;
} Texel;

static inline int32_t confine(int32_t coordinate, uint32_t last)
{
    if (__builtin_expect((uint32_t)coordinate > last, 0))
        return coordinate < 0 ? 0 : (int32_t)last;
    return coordinate;
}

/* A pixel in a shape's margin may be past the surface's edge, or even past its horizon, so the
 * texel is confined to those shown. */
static inline Texel texel_at(const Brush *brush, Probe probe)
{
    int32_t divisor = (int32_t)(probe.nearness >> DIVISOR_SHIFT) + 1;
    return (Texel){confine((int32_t)probe.across / divisor, brush->last_across),
                   confine((int32_t)probe.down / divisor, brush->last_down)};
}

/* One word holds both coordinates. Neither leaves its range, so no carry passes between them. */
static inline uint32_t pack(int32_t across, int32_t down)
{
    return ((uint32_t)across << 16) + (uint32_t)down;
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

/* These two stay functions of their own so that, on a CPU with seven registers, they have them all.
 */
static __attribute__((noinline)) void draw_piece(uint32_t at, const uint8_t *texels,
                                                 uint8_t *pixels, uint32_t stride)
{
#pragma GCC unroll 16
    for (int i = 0; i < PIECE; i++, at += stride)
        pixels[i] = fetch(texels, at);
}

/* Draws 1 to PIECE pixels that end just before `end`. */
static __attribute__((noinline)) void draw_rest(uint32_t at, const uint8_t *texels, uint8_t *end,
                                                uint32_t stride, int32_t count)
{
    for (; count & 3; count--, at += stride)
        end[-count] = fetch(texels, at);
    for (uint8_t *pixels = end - count; pixels != end; pixels += 4)
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++, at += stride)
            pixels[i] = fetch(texels, at);
}

static inline Probe probe_scaled(Probe probe, int spare)
{
    return (Probe){probe.nearness << spare, probe.across << spare, probe.down << spare};
}

static void draw_span(const Brush *brush, int32_t row, int32_t left, int32_t right)
{
    uint8_t *pixel = brush->band->pixels + row * brush->band->pitch + left;
    uint32_t steps = (uint32_t)(right - left - 1);
    if (brush->ink != TEXTURED) {
        __builtin_memset(pixel, brush->ink, steps + 1);
        return;
    }
    Probe probe = probe_along(probe_along(brush->origin, &brush->step[1], (uint32_t)row),
                              &brush->step[0], (uint32_t)left);

    /* Shifted up as far as the nearer end allows, the ramps give 8.8 in a 32-bit division. */
    int spare =
        __builtin_clz(probe.nearness | (probe.nearness + steps * brush->step[0].nearness) | 1);
    Probe step = probe_scaled(brush->step[0], spare);
    probe = probe_scaled(probe, spare);
    Texel from = texel_at(brush, probe);
    for (; steps >= PIECE; steps -= PIECE, pixel += PIECE) {
        probe = probe_along(probe, &step, PIECE);
        Texel to = texel_at(brush, probe);
        draw_piece(pack(from.across, from.down) + INSET * 0x10001, brush->texels, pixel,
                   pack((to.across - from.across) >> 4, (to.down - from.down) >> 4));
        from = to;
    }
    uint32_t stride = 0;
    if (steps) {
        Texel to = texel_at(brush, probe_along(probe, &step, steps));
        stride = pack((to.across - from.across) / (int32_t)steps,
                      (to.down - from.down) / (int32_t)steps);
    }
    draw_rest(pack(from.across, from.down) + INSET * 0x10001, brush->texels, pixel + steps + 1,
              stride, (int32_t)steps + 1);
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
