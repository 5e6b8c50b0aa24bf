/* Multiplying a texture by its lightmap, for any kernel. It goes down the surface in columns one
 * vector wide, so that interpolating the light takes one addition a row.
 *
 * Grey light goes through shade[level][texel]. Coloured light multiplies the texel's colour, which
 * then goes through the colour cube. Both tables are in Colours, so one look-up serves either. */
#pragma once

#include "render/kernels/lanes.h"

_Static_assert(LIGHTING_GRAIN % LANE_COUNT == 0, "a vector stays within an aligned run of texels");

/* The shades along the top or bottom edge of a row of lightmap cells, for one vector of texels. */
typedef struct CellEdge {
    Lanes channel[3]; /* blue, green and red, with LIGHT_FRACTION_BITS */
    Lanes tint;       /* 0 where both samples are grey */
} CellEdge;

KERNEL_STEP CellEdge cell_edge_at(const LightingJob *job, int32_t x, int32_t sample_row)
{
    const int shift = job->shift;
    const uint32_t *samples = &job->shades[sample_row * SHADE_PITCH + (x >> shift)];
    Lanes along = lanes_iota() + (uint32_t)(x & ((1 << shift) - 1));
    Lanes left = lanes_permute(samples, along >> shift);
    Lanes right = lanes_permute(samples + 1, along >> shift);
    Lanes weight = (along & ((1U << shift) - 1)) << (LIGHT_FRACTION_BITS - shift);
    CellEdge edge = {.tint = (left | right) >> SHADE_TINTED_SHIFT};
    for (int c = 0; c < 3; c++) {
        Lanes start = left >> 8 * c & 255;
        edge.channel[c] =
            (start << LIGHT_FRACTION_BITS) + ((right >> 8 * c & 255) - start) * weight;
    }
    return edge;
}

/* A column of texels, one vector wide, within one row of lightmap cells and one repeat of the
 * texture. */
typedef struct TexelRun {
    Lanes light[3], step[3]; /* on its first row, and the change for each row */
    Lanes tint;
    const uint8_t *from;
    int32_t from_pitch;
    uint8_t *to;
    const int32_t *dither; /* for its first row */
    int32_t rows;
} TexelRun;

/* The offset of a texel's entry in the shade table, under grey light. */
KERNEL_STEP Lanes shade_index(Lanes texel, Lanes light)
{
    return (light >> (LIGHT_FRACTION_BITS + SHADE_ROW_SHIFT) << 8) + texel;
}

/* The offset, from the start of the shade table, of a lit texel's entry in the colour cube. */
KERNEL_STEP Lanes cube_index(const Palette *albedo, const uint8_t *texels, const Lanes light[3],
                             Lanes dither)
{

    Lanes channels[3];
    lanes_colours(albedo, texels, channels);
    Lanes index = lanes_splat(0);
    for (int c = 2; c >= 0; c--) {
        Lanes lit =
            channels[c] * (light[c] + dither) >> (LIGHT_FRACTION_BITS + SHADE_BITS + 8 - CUBE_BITS);
        index = (index << CUBE_BITS) + lanes_min(lit, lanes_splat((1 << CUBE_BITS) - 1));
    }
    return index + (uint32_t)(offsetof(Colours, cube) - offsetof(Colours, shade));
}

KERNEL_STEP void light_run(const LightingJob *job, TexelRun *run, bool any_tinted, bool any_grey)
{
    const uint8_t *const tables = job->colours->shade[0];
    const Palette *const albedo = job->albedo;
    const Lanes first_glowing = lanes_splat(job->colours->first_glowing);
    const int32_t from_pitch = run->from_pitch;
    const uint8_t *from = run->from;
    const int32_t *noise = run->dither;
    uint32_t indices[1 << LIGHT_SHIFT_MOST][LANE_COUNT];
    const int32_t rows = run->rows;
    ASSERT(rows <= 1 << LIGHT_SHIFT_MOST);
    for (int32_t row = 0; row < rows; row++, from += from_pitch, noise += DITHER_PITCH) {
        Lanes texel = lanes_load_bytes(from);
        Lanes dither = lanes_load((const uint32_t *)noise);
        Lanes index = shade_index(texel, run->light[0] + dither);
        if (any_tinted) {
            Lanes coloured = cube_index(albedo, from, run->light, dither);
            Lanes plain = shade_index(texel, lanes_splat(SHADE_PLAIN << LIGHT_FRACTION_BITS));
            coloured = lanes_if_less(texel, first_glowing, coloured, plain);
            index = any_grey ? lanes_if_less(lanes_splat(0), run->tint, coloured, index) : coloured;
        }
        lanes_store(indices[row], index);
        for (int c = 0; c < (any_tinted ? 3 : 1); c++)
            run->light[c] += run->step[c];
    }
    uint8_t *to = run->to;
    for (int32_t row = 0; row < rows; row++, to += TEXEL_PITCH)
#pragma GCC unroll 16
        for (int i = 0; i < LANE_COUNT; i++)
            to[i] = tables[indices[row][i]];
}

/* Copies a column of unlit texels into the cache, to be lit in place. This is for a vector within
 * which the texture wraps round. */
static void repeat_column(const LightingJob *job, int32_t x, int32_t top, int32_t bottom)
{
    for (int32_t i = 0; i < LANE_COUNT; i++) {
        const uint8_t *column = job->texture + (job->texture_x + x + i) % job->texture_width;
        int32_t v = (job->texture_y + top) % job->texture_height;
        for (int32_t y = top; y < bottom; y++, v = v + 1 == job->texture_height ? 0 : v + 1)
            job->texels[y * TEXEL_PITCH + x + i] = column[v * job->texture_width];
    }
}

KERNEL_STEP void light_column(const LightingJob *job, int32_t x, int32_t y, int32_t bottom)
{
    const int shift = job->shift;
    const int32_t u = (job->texture_x + x) % job->texture_width;
    const bool wraps = LANE_COUNT > 1 && u + LANE_COUNT > job->texture_width;
    if (wraps)
        repeat_column(job, x, y, bottom);
    int32_t v = (job->texture_y + y) % job->texture_height;
    CellEdge above = cell_edge_at(job, x, y >> shift);
    while (y < bottom) {
        const CellEdge below = cell_edge_at(job, x, (y >> shift) + 1);
        const int32_t into_cell = y & ((1 << shift) - 1);
        TexelRun run = {.tint = above.tint | below.tint,
                        .from_pitch = wraps ? TEXEL_PITCH : job->texture_width,
                        .to = job->texels + y * TEXEL_PITCH + x,
                        .dither = job->dither + (y & 3) * DITHER_PITCH + (x & 3),
                        .rows = int_min((1 << shift) - into_cell,
                                        int_min(bottom - y, job->texture_height - v))};
        run.from = wraps ? run.to : job->texture + v * job->texture_width + u;
        for (int c = 0; c < 3; c++) {
            run.step[c] = lanes_shift_right(below.channel[c] - above.channel[c], shift);
            run.light[c] = above.channel[c] + run.step[c] * (uint32_t)into_cell;
        }
        uint32_t grey = lanes_equal(run.tint, lanes_splat(0));
        if (grey == (1U << LANE_COUNT) - 1)
            light_run(job, &run, false, true);
        else
            light_run(job, &run, true, LANE_COUNT > 1);
        y += run.rows;
        v = v + run.rows == job->texture_height ? 0 : v + run.rows;
        if (into_cell + run.rows == 1 << shift)
            above = below;
    }
}

static void light_texels(const LightingJob *shared_job, Rect rect)
{
    const LightingJob job = *shared_job; /* a copy that no texel can alias */
    for (int32_t x = rect.left & -LANE_COUNT; x < rect.right; x += LANE_COUNT)
        light_column(&job, x, rect.top, rect.bottom);
}
