#include "render/surface/quad_lighting.h"

#include "render/kernels/jobs/inline.h"

/* A light is a word of three fields, blue lowest. The top ROW_BITS of each are a shade row. */
enum { FIELD_BITS = 10, ROW_BITS = 6, EACH_FIELD = 1 | 1 << FIELD_BITS | 1 << 2 * FIELD_BITS };
_Static_assert(SHADE_ROWS == 1 << ROW_BITS, "a field's top bits are a row of the shade table");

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
                &colours->cube[colour_cube_index(lit_channel(colour.red, shade), 0, 0)];
            tables->green[row][texel] = colour_cube_index(0, lit_channel(colour.green, shade), 0);
            tables->blue[row][texel] = colour_cube_index(0, 0, lit_channel(colour.blue, shade));
        }
    }
}

/* Finds a field's row of a table by one shift and one mask. */
static inline const void *row_for(const void *table, size_t row_size, uint32_t light, int field)
{
    const int row_size_bits = __builtin_ctzl(row_size);
    const int right_shift = (field + 1) * FIELD_BITS - ROW_BITS - row_size_bits;
    return (const uint8_t *)table +
           ((right_shift > 0 ? light >> right_shift : light << -right_shift) &
            (SHADE_ROWS - 1U) << row_size_bits);
}

/* Lit texels start as a copy of the texture, which leaves the loops below a register to spare. */
static void copy_texture(const LightingJob *job, Rect texels)
{
    const int32_t pitch = job->texture_width;
    const uint8_t *const end = job->texture + (ptrdiff_t)job->texture_height * pitch;
    const int32_t v = (job->texture_y + texels.top) % job->texture_height;
    int32_t u = (job->texture_x + texels.left) % pitch;
    for (int32_t x = texels.left, width; x < texels.right; x += width, u = 0) {
        width = int_min(texels.right - x, pitch - u);
        const uint8_t *from = job->texture + (ptrdiff_t)v * pitch + u;
        uint8_t *to = job->texels + (ptrdiff_t)texels.top * TEXEL_PITCH + x;
        for (int32_t rows = texels.bottom - texels.top; rows > 0; rows--, to += TEXEL_PITCH) {
            __builtin_memcpy(to, from, (size_t)width);
            if ((from += pitch) >= end)
                from = job->texture + u;
        }
    }
}

/* The light down the left or right side of a lightmap cell. */
typedef struct CellSide {
    uint32_t light;    /* at the first row of quads that is wanted */
    uint32_t row_step; /* the change for each row of quads */
    uint32_t tint;     /* 0 if it is grey all the way */
} CellSide;

/* The quads of one lightmap cell that are wanted. */
typedef struct CellQuads {
    uint8_t *texels;
    int32_t width, rows; /* in texels */
    uint32_t skipped;    /* quads between the cell's left side and the first that is wanted */
    CellSide left, right;
    int bits;      /* a cell is 1 << bits quads wide */
    uint32_t mask; /* drops `bits` bits of each field, so that differences divide exactly */
} CellQuads;

static inline uint32_t step_between(const CellQuads *cell, uint32_t from, uint32_t to)
{
    return (uint32_t)((int32_t)((to & cell->mask) - (from & cell->mask)) >> cell->bits);
}

KERNEL_STEP void light_grey_quad(uint8_t *quad, uint32_t light, const Colours *colours)
{
    const uint8_t *row = row_for(colours->shade, sizeof *colours->shade, light, 1);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        quad[i / 2 * TEXEL_PITCH + i % 2] = row[quad[i / 2 * TEXEL_PITCH + i % 2]];
}

KERNEL_STEP void light_coloured_quad(uint8_t *quad, uint32_t light, const QuadTables *tables)
{
    const QuadTables *blue = row_for(tables, sizeof *tables->blue, light, 0);
    const QuadTables *green = row_for(tables, sizeof *tables->green, light, 1);
    const QuadTables *red = row_for(tables, sizeof *tables->red, light, 2);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const uint32_t texel = quad[i / 2 * TEXEL_PITCH + i % 2];
        quad[i / 2 * TEXEL_PITCH + i % 2] =
            red->red[0][texel][green->green[0][texel] + blue->blue[0][texel]];
    }
}

KERNEL_STEP void light_cell(const CellQuads *cell, const Colours *colours, const QuadTables *tables,
                            bool is_grey)
{
    uint32_t left = cell->left.light, right = cell->right.light;
    uint8_t *row = cell->texels;
    const uint8_t *const last_row = row + (ptrdiff_t)cell->rows * TEXEL_PITCH;
    do {
        const uint32_t step = step_between(cell, left, right);
        uint32_t light = (left & cell->mask) + step * cell->skipped;
        uint8_t *quad = row;
        const uint8_t *const end = row + cell->width;
        left += cell->left.row_step;
        right += cell->right.row_step;
        do {
            if (is_grey)
                light_grey_quad(quad, light, colours);
            else
                light_coloured_quad(quad, light, tables);
            light += step;
        } while ((quad += 2) != end);
    } while ((row += (ptrdiff_t)2 * TEXEL_PITCH) != last_row);
}

INNER_LOOP void light_grey_cell(const CellQuads *cell, const Colours *colours)
{
    light_cell(cell, colours, NULL, true);
}

INNER_LOOP void light_coloured_cell(const CellQuads *cell, const QuadTables *tables)
{
    light_cell(cell, NULL, tables, false);
}

/* Widens three packed shades to the fields of a light. */
static inline uint32_t light_of(uint32_t shades)
{
    enum { MORE = FIELD_BITS - 8 };
    return ((shades & 0xFF) | (shades & 0xFF00) << MORE | (shades & 0xFF0000) << 2 * MORE) << MORE;
}

/* The side that runs down from `sample`, starting `skipped` rows of quads below it. */
static inline CellSide cell_side_at(const CellQuads *cell, const uint32_t *sample, uint32_t skipped)
{
    const uint32_t top = light_of(sample[0]) & cell->mask;
    const uint32_t row_step = step_between(cell, top, light_of(sample[SHADE_PITCH]));
    return (CellSide){top + row_step * skipped, row_step,
                      (sample[0] | sample[SHADE_PITCH]) >> SHADE_TINTED_SHIFT};
}

void quads_light(const QuadTables *tables, const LightingJob *job, Rect texels)
{
    ASSERT(quads_fit(job));
    const int shift = job->shift;
    const int32_t within = (1 << shift) - 1;
    const Rect even = {texels.left & -2, texels.top & -2, (texels.right + 1) & -2,
                       (texels.bottom + 1) & -2};
    copy_texture(job, even);
    CellQuads cell = {.bits = shift - 1, .mask = ~(EACH_FIELD * ((uint32_t)within >> 1))};
    for (int32_t y = even.top; y < even.bottom; y += cell.rows) {
        const uint32_t skipped_rows = (uint32_t)(y & within) / 2;
        const uint32_t *sample = &job->shades[(y >> shift) * SHADE_PITCH + (even.left >> shift)];
        cell.rows = int_min((y | within) + 1, even.bottom) - y;
        cell.texels = job->texels + y * TEXEL_PITCH + even.left;
        cell.skipped = (uint32_t)(even.left & within) / 2;
        cell.right = cell_side_at(&cell, sample, skipped_rows);
        for (int32_t x = even.left; x < even.right; x += cell.width, cell.skipped = 0) {
            cell.width = int_min((x | within) + 1, even.right) - x;
            cell.left = cell.right;
            cell.right = cell_side_at(&cell, ++sample, skipped_rows);
            if (cell.left.tint | cell.right.tint)
                light_coloured_cell(&cell, tables);
            else
                light_grey_cell(&cell, job->colours);
            cell.texels += cell.width;
        }
    }
}
