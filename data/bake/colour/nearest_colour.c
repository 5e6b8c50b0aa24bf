#include "data/bake/colour/nearest_colour.h"

#include <math.h>

enum {
    CUBE_SIDE = 1 << CUBE_BITS,
    BLOCK_SIDE = 4,
    BLOCK_CELLS = BLOCK_SIDE * BLOCK_SIDE * BLOCK_SIDE,
};

#define NARROW_GAP 0.035F
#define STEEPNESS 1.5F /* of a blend; at 1 it would run from one entry to the other */

OklabPalette oklab_palette_of(const Rgb *colours, int count)
{
    OklabPalette palette = {.count = count};
    for (int i = 0; i < count; i++)
        oklab_palette_set(&palette, i, oklab_from_rgb(colours[i]));
    return palette;
}

/* Positive floats are in the order of their bits. With the index in the lowest of those, the
 * search is for a least integer, which is vectorised. */
static int32_t ranked(float square, int index)
{
    int32_t bits;
    memcpy(&bits, &square, sizeof bits);
    return (bits & ~0xff) | index;
}

int oklab_palette_nearest(const OklabPalette *palette, Oklab colour)
{
    int32_t best = INT32_MAX;
    for (int i = 0; i < palette->count; i++)
        best =
            int_min(best, ranked(oklab_square_distance(oklab_palette_get(palette, i), colour), i));
    return best & 0xff;
}

static int cell_axis(const int corner[3], int cell, int axis)
{
    return corner[axis] + (cell >> (4 - 2 * axis)) % BLOCK_SIDE;
}

static void find_block_colours(const int corner[3], OklabPalette *cells)
{
    float linear[3][BLOCK_CELLS], sides[3][BLOCK_SIDE];
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < BLOCK_SIDE; i++)
            sides[axis][i] = srgb_to_linear((2 * (corner[axis] + i) + 1) << (7 - CUBE_BITS));
        for (int cell = 0; cell < BLOCK_CELLS; cell++)
            linear[axis][cell] = sides[axis][cell_axis(corner, cell, axis) - corner[axis]];
    }
    for (int cell = 0; cell < BLOCK_CELLS; cell++)
        oklab_palette_set(cells, cell,
                          oklab_from_linear(linear[0][cell], linear[1][cell], linear[2][cell]));
}

/* Across a wide gap in the palette, cells take the nearest entry or the next in proportion. The
 * renderer's dither moves between cells, and so blends the two where there would be a hard edge. */
static int blended(const OklabPalette *palette, Oklab colour, int first, int second, int cell)
{
    Oklab near = oklab_palette_get(palette, first), far = oklab_palette_get(palette, second);
    float gap = oklab_square_distance(near, far), error = oklab_square_distance(near, colour);
    if (error < VISIBLE_COLOUR_ERROR * VISIBLE_COLOUR_ERROR || gap < NARROW_GAP * NARROW_GAP)
        return first;
    float along = (gap + error - oklab_square_distance(far, colour)) / (2 * gap);
    float threshold = (float)((uint32_t)cell * 0x9E3779B9U >> 24) / 256;
    return threshold < 0.5F - (0.5F - along) * STEEPNESS ? second : first;
}

/* An entry can be nearest to a cell only if it is nearly so to the block's middle. */
static void fill_block(const OklabPalette *palette, const int corner[3], uint8_t *cube)
{
    OklabPalette cells;
    find_block_colours(corner, &cells);
    Oklab middle;
    for (int axis = 0; axis < 3; axis++)
        middle.axis[axis] = (cells.axis[axis][0] + cells.axis[axis][BLOCK_CELLS - 1]) / 2;
    float square_radius = 0;
    int32_t best[BLOCK_CELLS], next[BLOCK_CELLS];
    for (int cell = 0; cell < BLOCK_CELLS; cell++) {
        float square = oklab_square_distance(oklab_palette_get(&cells, cell), middle);
        square_radius = square > square_radius ? square : square_radius;
        best[cell] = next[cell] = INT32_MAX;
    }
    Oklab nearest = oklab_palette_get(palette, oklab_palette_nearest(palette, middle));
    float reach = sqrtf(oklab_square_distance(nearest, middle)) + 2 * sqrtf(square_radius);

    for (int i = 0; i < palette->count; i++) {
        Oklab entry = oklab_palette_get(palette, i);
        if (oklab_square_distance(entry, middle) > reach * reach)
            continue;
        for (int cell = 0; cell < BLOCK_CELLS; cell++) {
            int32_t rank = ranked(oklab_square_distance(oklab_palette_get(&cells, cell), entry), i);
            next[cell] = int_min(next[cell], int_max(best[cell], rank));
            best[cell] = int_min(best[cell], rank);
        }
    }
    for (int cell = 0; cell < BLOCK_CELLS; cell++) {
        int index =
            (cell_axis(corner, cell, 0) * CUBE_SIDE + cell_axis(corner, cell, 1)) * CUBE_SIDE +
            cell_axis(corner, cell, 2);
        int second = (next[cell] == INT32_MAX ? best[cell] : next[cell]) & 0xff;
        cube[index] = (uint8_t)blended(palette, oklab_palette_get(&cells, cell), best[cell] & 0xff,
                                       second, index);
    }
}

void oklab_palette_fill_cube(const OklabPalette *palette, uint8_t *cube)
{
    for (int red = 0; red < CUBE_SIDE; red += BLOCK_SIDE)
        for (int green = 0; green < CUBE_SIDE; green += BLOCK_SIDE)
            for (int blue = 0; blue < CUBE_SIDE; blue += BLOCK_SIDE)
                fill_block(palette, (int[]){red, green, blue}, cube);
}
