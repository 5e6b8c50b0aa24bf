#include "render/light/quads.h"

/* A light is three fields of 10 bits, blue lowest. The top 6 bits of each are a shade row. */
enum { FIELD_BITS = 10, ROW_BITS = 6, EACH_FIELD = 1 | 1 << FIELD_BITS | 1 << 2 * FIELD_BITS };

static uint32_t lit_channel(uint32_t channel, uint32_t shade)
{
    return (uint32_t)int_min((int32_t)(channel * shade / SHADE_PLAIN), 255);
}

void quads_make_tables(QuadTables *tables, const Colours *colours)
{
    for (uint32_t texel = 0; texel < 256; texel++) {
        Rgb colour = colours->texel[texel];
        for (uint32_t row = 0; row < SHADE_ROWS; row++) {
            uint32_t shade = texel < colours->first_glowing ? (2 * row + 1) << (SHADE_ROW_SHIFT - 1)
                                                            : SHADE_PLAIN;
            tables->red[row][texel] =
                &colours->cube[cube_cell(lit_channel(colour.red, shade), 0, 0)];
            tables->green[row][texel] = cube_cell(0, lit_channel(colour.green, shade), 0);
            tables->blue[row][texel] = cube_cell(0, 0, lit_channel(colour.blue, shade));
        }
    }
}

static inline uint32_t shade_row(uint32_t light, int field)
{
    return light >> ((field + 1) * FIELD_BITS - ROW_BITS) & (SHADE_ROWS - 1);
}

/* The quads of one light cell that are wanted, and lie in one repeat of the texture. */
typedef struct Plot {
    const uint8_t *from;
    uint8_t *to;
    int32_t from_pitch;
    int32_t width, rows; /* in texels */
    uint32_t skipped;    /* quads, between it and the cell's left side */
    uint32_t side[2];    /* the light on the cell's left and right, level with its top */
    uint32_t fall[2];    /* what they gain with each row of quads */
    int bits;            /* a cell is 1 << bits quads wide */
    uint32_t mask; /* drops that many bits of each field, so that differences divide exactly */
} Plot;

static inline uint32_t step_between(const Plot *plot, uint32_t from, uint32_t to)
{
    return (uint32_t)((int32_t)((to & plot->mask) - (from & plot->mask)) >> plot->bits);
}

KERNEL_STEP void light_grey_quad(uint8_t *to, const uint8_t *from, int32_t pitch, uint32_t light,
                                 const Colours *colours)
{
    const uint8_t *row = colours->shade[shade_row(light, 1)];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        to[i / 2 * TEXEL_PITCH + i % 2] = row[(i < 2 ? from : from + pitch)[i % 2]];
}

KERNEL_STEP void light_coloured_quad(uint8_t *to, const uint8_t *from, int32_t pitch,
                                     uint32_t light, const QuadTables *tables)
{
    const uint32_t *blue = tables->blue[shade_row(light, 0)];
    const uint32_t *green = tables->green[shade_row(light, 1)];
    const uint8_t *const *red = tables->red[shade_row(light, 2)];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        uint32_t texel = (i < 2 ? from : from + pitch)[i % 2];
        to[i / 2 * TEXEL_PITCH + i % 2] = red[texel][green[texel] + blue[texel]];
    }
}

KERNEL_STEP void light_plot(Plot plot, const Colours *colours, const QuadTables *tables,
                            bool is_grey)
{
    do {
        const uint32_t step = step_between(&plot, plot.side[0], plot.side[1]);
        uint32_t light = (plot.side[0] & plot.mask) + step * plot.skipped;
        const uint8_t *from = plot.from;
        uint8_t *to = plot.to;
        const uint8_t *const end = to + plot.width;
        do {
            if (is_grey)
                light_grey_quad(to, from, plot.from_pitch, light, colours);
            else
                light_coloured_quad(to, from, plot.from_pitch, light, tables);
            from += 2;
            light += step;
        } while ((to += 2) != end);
        plot.from += (ptrdiff_t)2 * plot.from_pitch;
        plot.to += (ptrdiff_t)2 * TEXEL_PITCH;
        plot.side[0] += plot.fall[0];
        plot.side[1] += plot.fall[1];
    } while (plot.rows -= 2);
}

INNER_LOOP void light_grey_plot(const Plot *plot, const Colours *colours)
{
    light_plot(*plot, colours, NULL, true);
}

INNER_LOOP void light_coloured_plot(const Plot *plot, const QuadTables *tables)
{
    light_plot(*plot, NULL, tables, false);
}

static inline uint32_t light_of(uint32_t shades)
{
    return (shades & 0xFF) << 2 | (shades & 0xFF00) << 4 | (shades & 0xFF0000) << 6;
}

void quads_light(const QuadTables *tables, const Lighting *job, Rect texels)
{
    const int shift = job->shift;
    const int32_t within = (1 << shift) - 1;
    const int32_t right = (texels.right + 1) & -2, bottom = (texels.bottom + 1) & -2;
    Plot plot = {.from_pitch = job->texture_width,
                 .bits = shift - 1,
                 .mask = ~(EACH_FIELD * ((uint32_t)within >> 1))};
    for (int32_t y = texels.top & -2; y < bottom; y += plot.rows) {
        const int32_t v = (job->texture_y + y) % job->texture_height;
        plot.rows = int_min(int_min((y | within) + 1, bottom) - y, job->texture_height - v);
        for (int32_t x = texels.left & -2; x < right; x += plot.width) {
            const int32_t u = (job->texture_x + x) % job->texture_width;
            const uint32_t *sample = &job->shades[(y >> shift) * SHADE_PITCH + (x >> shift)];
            plot.width = int_min(int_min((x | within) + 1, right) - x, job->texture_width - u);
            plot.from = job->texture + v * job->texture_width + u;
            plot.to = job->texels + y * TEXEL_PITCH + x;
            plot.skipped = (uint32_t)(x & within) / 2;
#pragma GCC unroll 2
            for (int i = 0; i < 2; i++) {
                const uint32_t top = light_of(sample[i]) & plot.mask;
                plot.fall[i] = step_between(&plot, top, light_of(sample[SHADE_PITCH + i]));
                plot.side[i] = top + plot.fall[i] * ((uint32_t)(y & within) / 2);
            }
            if ((sample[0] | sample[1] | sample[SHADE_PITCH] | sample[SHADE_PITCH + 1]) >> 24)
                light_coloured_plot(&plot, tables);
            else
                light_grey_plot(&plot, job->colours);
        }
    }
}
