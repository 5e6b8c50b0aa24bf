#include "render/light/quads.h"

/* A light is three fields of 10 bits, blue lowest. The top 6 bits of each are a shade row. */
enum { FIELD_BITS = 10, STEP_BITS = 3, ROW_MASK = (SHADE_ROWS - 1) << 8 };

void quads_make_tables(QuadTables *tables, const Colours *colours)
{
    for (uint32_t texel = 0; texel < 256; texel++) {
        Rgb colour = colours->texel[texel];
        const int32_t channels[3] = {colour.blue, colour.green, colour.red};
        for (int32_t row = 0; row < SHADE_ROWS; row++) {
            int32_t shade = texel < colours->first_glowing ? (2 * row + 1) << (SHADE_ROW_SHIFT - 1) : SHADE_PLAIN;
            for (int c = 0; c < 3; c++)
                tables->cube_bits[c][row][texel] =
                    (uint32_t)int_min(channels[c] * shade / SHADE_PLAIN, 255) >> (8 - CUBE_BITS) << CUBE_BITS * c;
        }
    }
}

/* Two rows of texels, across all or part of one light cell. */
typedef struct Strip {
    const uint8_t *from;
    uint8_t *to, *end;
    int32_t from_pitch;
    uint32_t light, step;
} Strip;

/* These two stay functions of their own so that, on a CPU with seven registers, they have them all. */
static __attribute__((noinline)) void light_grey(const Strip *strip, const uint8_t *shade)
{
    const uint8_t *from = strip->from;
    uint32_t light = strip->light;
    for (uint8_t *to = strip->to; to != strip->end; to += 2, from += 2, light += strip->step) {
        const uint8_t *row = shade + (light >> (FIELD_BITS + 4 - 8) & ROW_MASK);
        to[0] = row[from[0]];
        to[1] = row[from[1]];
        const uint8_t *below = from + strip->from_pitch;
        to[TEXEL_PITCH] = row[below[0]];
        to[TEXEL_PITCH + 1] = row[below[1]];
    }
}

static __attribute__((noinline)) void light_coloured(const Strip *strip, const QuadTables *tables, const uint8_t *cube)
{
    const uint8_t *from = strip->from;
    uint32_t light = strip->light;
    for (uint8_t *to = strip->to; to != strip->end; to += 2, from += 2, light += strip->step) {
        const uint32_t *blue = (const uint32_t *)tables->cube_bits[0] + (light << 4 & ROW_MASK);
        const uint32_t *green = (const uint32_t *)tables->cube_bits[1] + (light >> (FIELD_BITS - 4) & ROW_MASK);
        const uint32_t *red = (const uint32_t *)tables->cube_bits[2] + (light >> (2 * FIELD_BITS - 4) & ROW_MASK);
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            uint32_t texel = from[i / 2 * strip->from_pitch + i % 2];
            to[i / 2 * TEXEL_PITCH + i % 2] = cube[blue[texel] | green[texel] | red[texel]];
        }
    }
}

/* The light `weight` 128ths of the way from a sample to the one below, with 7 bits in each field. */
static inline uint32_t light_between(const uint32_t *sample, uint32_t weight)
{
    uint32_t above = sample[0];
    uint32_t below = sample[SHADE_PITCH];
    uint32_t red_blue = (above & 0xFF00FF) * (128 - weight) + (below & 0xFF00FF) * weight;
    uint32_t green = (above & 0xFF00) * (128 - weight) + (below & 0xFF00) * weight;
    return (red_blue >> 8 & 0x7F) | (green >> 6 & 0x7F << FIELD_BITS) | (red_blue >> 4 & 0x7F << 2 * FIELD_BITS);
}

static void light_two_rows(const QuadTables *tables, const Lighting *job, int32_t y, int32_t x, int32_t right)
{
    /* A field has room for 8 steps across a cell. A wider cell takes them several quads at a time. */
    const int shift = job->shift;
    const int held = int_max(shift - 1 - STEP_BITS, 0);
    const int32_t longest = held ? 2 << held : 1 << shift;
    const uint32_t weight = (uint32_t)(2 * (y & ((1 << shift) - 1)) + 1) << (LIGHT_SHIFT_MOST - shift);
    const uint8_t *texture = job->texture + (job->texture_y + y) % job->texture_height * job->texture_width;
    uint8_t *texels = job->texels + y * TEXEL_PITCH;
    int32_t u = (job->texture_x + x) % job->texture_width;
    const uint32_t *sample = &job->shades[(y >> shift) * SHADE_PITCH + (x >> shift)];
    uint32_t left = light_between(sample, weight);
    for (; x < right; sample++) {
        const uint32_t next = light_between(sample + 1, weight);
        const uint32_t step = (next - left) << (STEP_BITS + 1 + held - shift);
        const bool is_grey = (sample[0] | sample[1] | sample[SHADE_PITCH] | sample[SHADE_PITCH + 1]) >> 24 == 0;
        const int32_t cell_end = int_min((x | ((1 << shift) - 1)) + 1, right);
        while (x < cell_end) {
            int32_t end = int_min(int_min((x | (longest - 1)) + 1, cell_end), x + job->texture_width - u);
            uint32_t steps = (uint32_t)(x & ((1 << shift) - 1)) >> (1 + held);
            const Strip strip = {texture + u, texels + x, texels + end, job->texture_width, (left << STEP_BITS) + step * steps, held ? 0 : step};
            if (is_grey)
                light_grey(&strip, job->colours->shade[0]);
            else
                light_coloured(&strip, tables, job->colours->cube);
            u = u + end - x == job->texture_width ? 0 : u + end - x;
            x = end;
        }
        left = next;
    }
}

void quads_light(const QuadTables *tables, const Lighting *job, Rect texels)
{
    for (int32_t y = texels.top & -2; y < texels.bottom; y += 2)
        light_two_rows(tables, job, y, texels.left & -2, (texels.right + 1) & -2);
}
