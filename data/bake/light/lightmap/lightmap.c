#include "data/bake/light/lightmap/lightmap.h"

#include <string.h>

#include "data/base/assert.h"

enum {
    LEAST_GAIN = KIN_GAIN_ONE / 2,
    FINE_PEAK = 2 * UINT8_MAX, /* light above this gets a second entry, with coarser steps */
    HIGHEST_PEAK = 4 * EXPOSURE_SIZE,
};

_Static_assert(SAMPLE_SIDE_LIMIT <= UINT8_MAX, "a KIN entry's rectangle is stored in bytes");
_Static_assert(UINT16_MAX > HIGHEST_PEAK * KIN_GAIN_ONE / UINT8_MAX,
               "a KIN entry's gain has 16 bits");

#define NODE_TOLERANCE 0.75F

void kin_list_free(KinList *list)
{
    arrfree(list->kins);
    arrfree(list->paths);
    arrfree(list->strengths);
}

void lamp_lightmap_clear(LampLightmap *lightmap, int columns, int rows)
{
    ASSERT(columns * rows <= GRID_SAMPLE_LIMIT);
    lightmap->columns = columns;
    lightmap->rows = rows;
    memset(lightmap->values, 0, sizeof(float) * columns * rows);
}

static float peak_of(const LampLightmap *lightmap)
{
    float peak = 0;
    for (int i = 0; i < lightmap->columns * lightmap->rows; i++)
        peak = lightmap->values[i] > peak ? lightmap->values[i] : peak;
    return peak;
}

/* Quantizes the light between `floor` and `peak` into a new KIN entry, and subtracts what was
 * stored from the lightmap. */
static void pack_slice(LampLightmap *lightmap, float floor, float peak, Kin kin, KinList *list)
{
    kin.gain = (uint16_t)int_max((int)ceilf((peak - floor) * KIN_GAIN_ONE / UINT8_MAX), LEAST_GAIN);
    float step = (float)kin.gain / KIN_GAIN_ONE;
    GridRect rect =
        grid_rect_above(lightmap->values, lightmap->columns, lightmap->rows, floor + step / 2);
    if (grid_rect_is_empty(rect))
        return;
    kin.first_strength = COUNT(list->strengths);
    kin.column = rect.left;
    kin.row = rect.top;
    kin.columns = rect.right - rect.left + 1;
    kin.rows = rect.bottom - rect.top + 1;
    arrput(list->kins, kin);

    int area = kin.columns * kin.rows;
    uint8_t *strength = arraddnptr(list->strengths, area);
    for (int row = rect.top; row <= rect.bottom; row++)
        for (int column = rect.left; column <= rect.right; column++, strength++) {
            float *value = &lightmap->values[row * lightmap->columns + column];
            *strength = (uint8_t)int_clamp((int)((*value - floor) / step + 0.5F), 0, UINT8_MAX);
            *value -= (float)*strength * step;
        }
}

static void pack(LampLightmap *lightmap, KinKey key, bool is_coarse, KinList *list)
{
    if (key.path == PATH_BLOCKED)
        return;
    Kin kin = {.lamp = (uint16_t)key.lamp, .is_coarse = is_coarse};
    float peak = peak_of(lightmap);
    if (peak > FINE_PEAK) {
        for (int i = 0; i < lightmap->columns * lightmap->rows; i++)
            lightmap->values[i] = fminf(lightmap->values[i], HIGHEST_PEAK);
        pack_slice(lightmap, FINE_PEAK / 2.0F, fminf(peak, HIGHEST_PEAK), kin, list);
        peak = peak_of(lightmap);
    }
    if (peak >= FAINTEST_LIGHT)
        pack_slice(lightmap, 0, peak, kin, list);
    while (COUNT(list->paths) < COUNT(list->kins))
        arrput(list->paths, key.path);
}

static float blended_row(const float *nodes, int column, int columns)
{
    const float *node = &nodes[column / NODE_STEP];
    int blend = node_blend(column, columns);
    return blend ? node[0] + (node[1] - node[0]) * (float)blend / NODE_STEP : node[0];
}

/* Copies the samples that are nodes into `nodes`. Returns whether all the others can be
 * interpolated from them to within NODE_TOLERANCE. */
static bool fits_nodes(const LampLightmap *lightmap, LampLightmap *nodes)
{
    int columns = lightmap->columns, rows = lightmap->rows;
    lamp_lightmap_clear(nodes, node_count(columns), node_count(rows));
    for (int i = 0, row = 0; row < nodes->rows; row++)
        for (int column = 0; column < nodes->columns; column++)
            nodes->values[i++] =
                lightmap->values[node_sample(row, rows) * columns + node_sample(column, columns)];

    for (int row = 0; row < rows; row++) {
        const float *above = &nodes->values[row / NODE_STEP * nodes->columns];
        int blend = node_blend(row, rows);
        for (int column = 0; column < columns; column++) {
            float value = blended_row(above, column, columns);
            if (blend)
                value += (blended_row(above + nodes->columns, column, columns) - value) *
                         (float)blend / NODE_STEP;
            if (fabsf(value - lightmap->values[row * columns + column]) > NODE_TOLERANCE)
                return false;
        }
    }
    return true;
}

void lamp_lightmap_pack(LampLightmap *lightmap, KinKey key, KinList *list)
{
    LampLightmap nodes;
    if (lightmap->columns * lightmap->rows > 4 && fits_nodes(lightmap, &nodes))
        lamp_lightmap_pack_nodes(&nodes, key, list);
    else
        pack(lightmap, key, false, list);
}

void lamp_lightmap_pack_nodes(LampLightmap *nodes, KinKey key, KinList *list)
{
    pack(nodes, key, true, list);
}
