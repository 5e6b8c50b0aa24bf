#include "render/band.h"

enum { PIECE = 16 };

/* The ramps of a sight at one pixel. */
typedef struct Probe {
    uint32_t nearness, across, down;
} Probe;

/* Texel coordinates in 8.8. */
typedef struct Texel {
    int32_t across, down;
} Texel;

static inline int32_t confine(int32_t coordinate, int32_t last)
{
    return (uint32_t)coordinate <= (uint32_t)last ? coordinate : coordinate < 0 ? 0 : last;
}

/* A pixel in a shape's margin may be past the surface's edge, or even past its horizon. */
static inline Texel texel_at(Probe probe, Texel last)
{
    uint32_t nearness = (int32_t)probe.nearness > 0 ? probe.nearness : 1;
    int spare = __builtin_clz(nearness) - 1;
    int32_t reciprocal = (int32_t)nearness_reciprocal(nearness << spare) << 4;
    return (Texel){
        confine(fixed_multiply((int32_t)(probe.across << spare), reciprocal, 32), last.across),
        confine(fixed_multiply((int32_t)(probe.down << spare), reciprocal, 32), last.down)};
}

/* One word holds both coordinates. Neither leaves its range, so no carry passes between them. */
static inline uint32_t pack(int32_t across, int32_t down)
{
    return ((uint32_t)across << 16) + (uint32_t)down;
}

static inline uint8_t fetch(const uint8_t *texels, uint32_t at)
{
    _Static_assert(TEXEL_PITCH == 256, "the whole part of `down` is already a row's offset");
    return texels[(at & 0xFF00) | at >> 24];
}

void span_draw(const Band *band, const Sight *sight, int32_t row, int32_t left, int32_t right)
{
    const uint8_t *texels = band->texels + sight->first_texel;
    const Texel last = {sight_last_texel(sight, 0) << 8 | 255, sight_last_texel(sight, 1) << 8 | 255};
    const Probe step = {sight->nearness.step[0], sight->texel[0].step[0], sight->texel[1].step[0]};
    const int32_t y = band->top + row;
    Probe probe = {ramp_at(&sight->nearness, left, y), ramp_at(&sight->texel[0], left, y),
                   ramp_at(&sight->texel[1], left, y)};
    uint8_t *pixel = band->pixels + row * band->pitch + left;
    Texel from = texel_at(probe, last);

    int32_t rest = right - left - 1; /* steps to the last pixel */
    for (; rest >= PIECE; rest -= PIECE, pixel += PIECE) {
        probe = (Probe){probe.nearness + PIECE * step.nearness, probe.across + PIECE * step.across,
                        probe.down + PIECE * step.down};
        Texel to = texel_at(probe, last);
        uint32_t at = pack(from.across, from.down);
        uint32_t stride = pack((to.across - from.across) / PIECE, (to.down - from.down) / PIECE);
#pragma GCC unroll 16
        for (int i = 0; i < PIECE; i++, at += stride)
            pixel[i] = fetch(texels, at);
        from = to;
    }
    uint32_t at = pack(from.across, from.down);
    *pixel = fetch(texels, at);
    if (rest == 0)
        return;
    probe = (Probe){probe.nearness + rest * step.nearness, probe.across + rest * step.across,
                    probe.down + rest * step.down};
    Texel to = texel_at(probe, last);
    uint32_t stride = pack((to.across - from.across) / rest, (to.down - from.down) / rest);
    for (int32_t i = 1; i <= rest; i++)
        pixel[i] = fetch(texels, at += stride);
}

static inline void draw(const Band *band, const Sight *sight, int32_t row, int32_t left,
                        int32_t right)
{
    if (sight->ink == TEXTURED)
        span_draw(band, sight, row, left, right);
    else
        __builtin_memset(band->pixels + row * band->pitch + left, sight->ink,
                         (size_t)(right - left));
}

/* Removes the lowest run of set bits, and gives where it was. */
static inline void take_run(uint32_t *pixels, int32_t *start, int32_t *end)
{
    uint32_t carried = *pixels + (*pixels & -*pixels);
    *start = __builtin_ctz(*pixels);
    *end = carried ? __builtin_ctz(carried) : TILE_WIDTH;
    *pixels &= carried;
}

void spans_draw_bits(const Band *band, const Sight *sight, int32_t row, int32_t left,
                     uint32_t pixels)
{
    for (int32_t start, end; pixels;) {
        take_run(&pixels, &start, &end);
        span_draw(band, sight, row, left + start, left + end);
    }
}

void spans_draw_patch(const Band *band, const Sight *sight, const Patch *patch)
{
    const Tile *tiles = &band->patches->tiles[patch->first_tile];
    const uint16_t *columns = &band->patches->columns[patch->first_tile];
    for (int32_t row = patch->first_row; row < patch->end_row; row++) {
        int32_t left = 0; /* of a span that may go on in the next tile */
        int32_t right = 0;
        for (int32_t i = 0; i < patch->tile_count; i++) {
            for (uint32_t pixels = tiles[i].rows[row]; pixels;) {
                int32_t x = columns[i] * TILE_WIDTH;
                int32_t start;
                int32_t end;
                take_run(&pixels, &start, &end);
                if (x + start != right) {
                    if (right > left)
                        draw(band, sight, row, left, right);
                    left = x + start;
                }
                right = x + end;
            }
        }
        if (right > left)
            draw(band, sight, row, left, right);
    }
}
