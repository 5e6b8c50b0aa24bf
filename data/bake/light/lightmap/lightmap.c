#include "data/bake/light/lightmap/lightmap.h"

#include <string.h>

enum {
    LEAST_GAIN = KIN_GAIN_ONE / 2,
    FINE_PEAK = 2 * UINT8_MAX, /* what is above this has an entry of its own, with larger steps */
    HIGHEST_PEAK = 4 * EXPOSURE_SIZE,
};

#define NODE_TOLERANCE 0.75F

void kin_list_free(KinList *list)
{
    arrfree(list->kins);
    arrfree(list->paths);
    arrfree(list->strengths);
}

void layer_clear(Layer *layer, int columns, int rows)
{
    layer->columns = columns;
    layer->rows = rows;
    memset(layer->values, 0, sizeof(float) * columns * rows);
}

static float peak_of(const Layer *layer)
{
    float peak = 0;
    for (int i = 0; i < layer->columns * layer->rows; i++)
        peak = layer->values[i] > peak ? layer->values[i] : peak;
    return peak;
}

/* Moves what is above `floor`, up to `peak`, out of the layer and into a new entry. */
static void pack_slice(Layer *layer, float floor, float peak, Kin kin, KinList *list)
{
    kin.gain = (uint16_t)int_max((int)ceilf((peak - floor) * KIN_GAIN_ONE / UINT8_MAX), LEAST_GAIN);
    float step = (float)kin.gain / KIN_GAIN_ONE;
    Patch patch = patch_above(layer->values, layer->columns, layer->rows, floor + step / 2);
    if (patch_is_empty(patch))
        return;
    kin.first_strength = COUNT(list->strengths);
    kin.column = patch.left;
    kin.row = patch.top;
    kin.columns = patch.right - patch.left + 1;
    kin.rows = patch.bottom - patch.top + 1;
    arrput(list->kins, kin);

    int area = kin.columns * kin.rows;
    uint8_t *strength = arraddnptr(list->strengths, area);
    for (int row = patch.top; row <= patch.bottom; row++)
        for (int column = patch.left; column <= patch.right; column++, strength++) {
            float *value = &layer->values[row * layer->columns + column];
            *strength = (uint8_t)int_clamp((int)((*value - floor) / step + 0.5F), 0, UINT8_MAX);
            *value -= (float)*strength * step;
        }
}

static void pack(Layer *layer, Beam beam, bool is_coarse, KinList *list)
{
    if (beam.path == PATH_BLOCKED)
        return;
    Kin kin = {.lamp = (uint16_t)beam.lamp, .is_coarse = is_coarse};
    float peak = peak_of(layer);
    if (peak > FINE_PEAK) {
        for (int i = 0; i < layer->columns * layer->rows; i++)
            layer->values[i] = fminf(layer->values[i], HIGHEST_PEAK);
        pack_slice(layer, FINE_PEAK / 2.0F, fminf(peak, HIGHEST_PEAK), kin, list);
        peak = peak_of(layer);
    }
    if (peak >= LAYER_FAINTEST)
        pack_slice(layer, 0, peak, kin, list);
    while (COUNT(list->paths) < COUNT(list->kins))
        arrput(list->paths, beam.path);
}

static float blended_row(const float *nodes, int column, int columns)
{
    const float *node = &nodes[column / NODE_STEP];
    int blend = node_blend(column, columns);
    return blend ? node[0] + (node[1] - node[0]) * (float)blend / NODE_STEP : node[0];
}

/* Copies the samples that are nodes, and says whether the rest can be blended from them. */
static bool fits_nodes(const Layer *layer, Layer *nodes)
{
    int columns = layer->columns, rows = layer->rows;
    layer_clear(nodes, node_count(columns), node_count(rows));
    for (int i = 0, row = 0; row < nodes->rows; row++)
        for (int column = 0; column < nodes->columns; column++)
            nodes->values[i++] =
                layer->values[node_sample(row, rows) * columns + node_sample(column, columns)];

    for (int row = 0; row < rows; row++) {
        const float *above = &nodes->values[row / NODE_STEP * nodes->columns];
        int blend = node_blend(row, rows);
        for (int column = 0; column < columns; column++) {
            float value = blended_row(above, column, columns);
            if (blend)
                value += (blended_row(above + nodes->columns, column, columns) - value) *
                         (float)blend / NODE_STEP;
            if (fabsf(value - layer->values[row * columns + column]) > NODE_TOLERANCE)
                return false;
        }
    }
    return true;
}

void layer_pack(Layer *layer, Beam beam, KinList *list)
{
    Layer nodes;
    if (layer->columns * layer->rows > 4 && fits_nodes(layer, &nodes))
        layer_pack_nodes(&nodes, beam, list);
    else
        pack(layer, beam, false, list);
}

void layer_pack_nodes(Layer *nodes, Beam beam, KinList *list)
{
    pack(nodes, beam, true, list);
}
