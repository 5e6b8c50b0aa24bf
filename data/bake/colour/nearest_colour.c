#include "data/bake/colour/nearest_colour.h"

#include <math.h>

#include "data/bake/common/golden_ratio.h"
#include "data/base/assert.h"

enum {
    CUBE_SIDE = 1 << CUBE_BITS,
    CELL_WIDTH = 256 / CUBE_SIDE, /* in sRGB values */
    BLOCK_BITS = 2,               /* the cube is filled in blocks of cells */
    BLOCK_SIDE = 1 << BLOCK_BITS,
    BLOCK_CELLS = BLOCK_SIDE * BLOCK_SIDE * BLOCK_SIDE,
    INDEX_MASK = PALETTE_LIMIT - 1, /* the bits of a sort key that hold a palette index */
    THRESHOLD_BITS = 8,             /* fraction bits of the random threshold that dithers a blend */
};

#define NARROW_GAP 0.035F
#define STEEPNESS 1.5F /* of a blend; at 1 it would run all the way from one entry to the other */

OklabPalette oklab_palette_of(const Rgb *colours, int count)
{
    ASSERT(count <= PALETTE_LIMIT);
    OklabPalette palette = {.count = count};
    for (int i = 0; i < count; i++)
        oklab_palette_set(&palette, i, oklab_from_rgb(colours[i]));
    return palette;
}

/* A sort key for a palette entry at a squared distance. Positive floats are in the order of their
 * bits, so with the index in the lowest bits, the search is for a least integer, which is
 * vectorised. */
static int32_t ranked(float square, int index)
{
    int32_t bits;
    memcpy(&bits, &square, sizeof bits);
    return (bits & ~INDEX_MASK) | index;
}

int oklab_palette_nearest(const OklabPalette *palette, Oklab colour)
{
    int32_t best = INT32_MAX;
    for (int i = 0; i < palette->count; i++)
        best =
            int_min(best, ranked(oklab_square_distance(oklab_palette_get(palette, i), colour), i));
    return best & INDEX_MASK;
}

static int cell_axis(const int corner[3], int cell, int axis)
{
    return corner[axis] + (cell >> (2 - axis) * BLOCK_BITS) % BLOCK_SIDE;
}

static void find_block_colours(const int corner[3], OklabPalette *cells)
{
    float linear[3][BLOCK_CELLS], sides[3][BLOCK_SIDE];
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < BLOCK_SIDE; i++)
            sides[axis][i] = srgb_to_linear((corner[axis] + i) * CELL_WIDTH + CELL_WIDTH / 2);
        for (int cell = 0; cell < BLOCK_CELLS; cell++)
            linear[axis][cell] = sides[axis][cell_axis(corner, cell, axis) - corner[axis]];
    }
    for (int cell = 0; cell < BLOCK_CELLS; cell++)
        oklab_palette_set(cells, cell,
                          oklab_from_linear(linear[0][cell], linear[1][cell], linear[2][cell]));
}

/* Chooses between a cell's two nearest entries. Across a wide gap in the palette, cells take each
 * in proportion. The renderer's dither moves between cells, and so blends the two where there would
 * be a hard edge. */
static int blended(const OklabPalette *palette, Oklab colour, int first, int second, int cell)
{
    Oklab near = oklab_palette_get(palette, first), far = oklab_palette_get(palette, second);
    float gap = oklab_square_distance(near, far), error = oklab_square_distance(near, colour);
    if (error < VISIBLE_COLOUR_ERROR * VISIBLE_COLOUR_ERROR || gap < NARROW_GAP * NARROW_GAP)
        return first;
    float along = (gap + error - oklab_square_distance(far, colour)) / (2 * gap);
    float threshold =
        (float)((uint32_t)cell * GOLDEN_RATIO_32 >> (32 - THRESHOLD_BITS)) / (1 << THRESHOLD_BITS);
    return threshold < 0.5F - (0.5F - along) * STEEPNESS ? second : first;
}

/* Fills one block of the cube. An entry can be nearest to a cell only if it is nearly so to the
 * block's middle, which rules out most of the palette. */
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
        int second = (next[cell] == INT32_MAX ? best[cell] : next[cell]) & INDEX_MASK;
        cube[index] = (uint8_t)blended(palette, oklab_palette_get(&cells, cell),
                                       best[cell] & INDEX_MASK, second, index);
    }
}

void oklab_palette_fill_cube(const OklabPalette *palette, uint8_t *cube)
{
    for (int red = 0; red < CUBE_SIDE; red += BLOCK_SIDE)
        for (int green = 0; green < CUBE_SIDE; green += BLOCK_SIDE)
            for (int blue = 0; blue < CUBE_SIDE; blue += BLOCK_SIDE)
                fill_block(palette, (int[]){red, green, blue}, cube);
}
