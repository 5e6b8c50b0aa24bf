#include "data/bake/light/mirror.h"

#include <string.h>

enum { TRIM_HEIGHT = 16 }; /* bounced light gets over what is lower */

#define LEAK_TOLERANCE 0.25F /* of the light, which may come from beyond a wall */
#define FAINTEST_LEAK 1.0F

float *glow_values(Glow *glow, int lamp, int nodes)
{
    for (int i = 0; i < COUNT(glow->lamps); i++)
        if (glow->lamps[i] == lamp)
            return &glow->values[i * nodes];
    arrput(glow->lamps, lamp);
    return memset(arraddnptr(glow->values, nodes), 0, nodes * sizeof(float));
}

void glow_free(Glow *glow)
{
    arrfree(glow->lamps);
    arrfree(glow->values);
}

/* The four nodes around a sample, and how much each counts there. Some may be the same. */
typedef struct Blend {
    int nodes[4];
    float weights[4];
} Blend;

static Blend open_blend(const Mirror *mirror, int column, int row)
{
    int columns = node_count(mirror->columns), rows = node_count(mirror->rows);
    float across = (float)node_blend(column, mirror->columns) / NODE_STEP;
    float down = (float)node_blend(row, mirror->rows) / NODE_STEP;
    Blend blend;
    for (int i = 0; i < 4; i++) {
        blend.nodes[i] = int_min(row / NODE_STEP + i / 2, rows - 1) * columns +
                         int_min(column / NODE_STEP + i % 2, columns - 1);
        blend.weights[i] = (i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down);
    }
    return blend;
}

/* Leaves out the nodes that are behind a wall. The weights no longer add up to 1. */
static Blend walled_blend(const Mirror *mirror, int column, int row)
{
    Blend blend = open_blend(mirror, column, row);
    unsigned hidden = mirror->hidden ? mirror->hidden[row * mirror->columns + column] : 0;
    for (int i = 0; i < 4 && hidden; i++)
        blend.weights[i] = hidden >> i & 1 ? 0 : blend.weights[i] + 0.01F;
    return blend;
}

static int nearest_node(const Mirror *mirror, int column, int row)
{
    Blend blend = walled_blend(mirror, column, row);
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = blend.weights[i] > blend.weights[best] ? i : best;
    return blend.nodes[best];
}

static uint8_t find_hidden(const Mirror *mirror, const Samples *samples, const Obstacles *obstacles,
                           int sample)
{
    const Perch *perch = &samples->perches[sample];
    Float3 raised =
        float3_of(point_along(perch->point, samples->sheet->plane.gradient, TRIM_HEIGHT));
    Blend blend = open_blend(mirror, sample % mirror->columns, sample / mirror->columns);
    unsigned hidden = 0;
    Point ways[4];
    for (int i = 0; i < 4; i++) {
        Point node = point_of(mirror->nodes[blend.nodes[i]].position);
        ways[i] = point_subtract(node, perch->point);
        hidden |= !clearing_joins(&samples->clearing, perch, node) << i;
    }
    if (!hidden)
        return 0;
    Packet packet = {0};
    for (int i = 0; i < 4; i++)
        packet_add(&packet, raised, float3_of(ways[i]));
    float clear[PACKET_SIZE];
    tracer_find_clear(obstacles->walls, &packet, clear);
    for (int i = 0; i < 4; i++)
        hidden &= ~((unsigned)clear[i] << i);
    return hidden == 15 ? 0 : (uint8_t)hidden;
}

void mirror_place(Mirror *mirror, const Samples *samples, const Obstacles *obstacles)
{
    int columns = mirror->columns = samples->columns, rows = mirror->rows = samples->rows;
    const Sheet *sheet = samples->sheet;
    mirror->normal = float3_of(sheet->plane.gradient);
    for (int axis = 0; axis < 2; axis++) {
        Point gradient = point_cross(sheet->step[!axis], sheet->plane.gradient);
        gradient = point_scale(gradient, 1 / point_dot(gradient, sheet->step[axis]));
        mirror->gradient[axis] = float3_of(gradient);
        mirror->offset[axis] = (float)(0.5 - point_dot(gradient, sheet->corner));
    }
    for (int row = 0; row < node_count(rows); row++)
        for (int column = 0; column < node_count(columns); column++) {
            int sample = node_sample(row, rows) * columns + node_sample(column, columns);
            arrput(mirror->nodes, ((MirrorNode){float3_of(samples->perches[sample].point), 1}));
        }
    for (int i = 0; i < samples->count && COUNT(samples->clearing.pieces) > 1; i++)
        arrput(mirror->hidden, find_hidden(mirror, samples, obstacles, i));
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            arrput(mirror->nearest, nearest_node(mirror, column, row));
}

void mirror_free(Mirror *mirror)
{
    glow_free(&mirror->given);
    glow_free(&mirror->taken);
    arrfree(mirror->nodes);
    arrfree(mirror->links);
    arrfree(mirror->hidden);
    arrfree(mirror->nearest);
}

int mirror_node_near(const Mirror *mirror, Float3 point)
{
    int column = (int)(float3_dot(mirror->gradient[0], point) + mirror->offset[0]);
    int row = (int)(float3_dot(mirror->gradient[1], point) + mirror->offset[1]);
    return mirror->nearest[int_clamp(row, 0, mirror->rows - 1) * mirror->columns +
                           int_clamp(column, 0, mirror->columns - 1)];
}

void mirror_take(Mirror *mirror, int lamp, const Layer *layer, float share)
{
    float sums[NODE_LIMIT] = {0}, counts[NODE_LIMIT] = {0};
    for (int i = 0; i < layer->columns * layer->rows; i++) {
        sums[mirror->nearest[i]] +=
            fminf(layer->values[i], EXPOSURE_SIZE); /* no sparks by a lamp */
        counts[mirror->nearest[i]]++;
    }
    float *values = glow_values(&mirror->given, lamp, COUNT(mirror->nodes));
    for (int node = 0; node < COUNT(mirror->nodes); node++)
        values[node] += share * sums[node] / fmaxf(counts[node], 1);
}

static float blended(Blend blend, const float *values)
{
    float sum = 0, weight = 0;
    for (int i = 0; i < 4; i++) {
        sum += blend.weights[i] * values[blend.nodes[i]];
        weight += blend.weights[i];
    }
    return sum / weight;
}

/* Spreads the nodes' values over the samples, and says whether walls made a difference. */
static bool spread_within_walls(const Mirror *mirror, const float *values, Layer *layer)
{
    bool leaks = false;
    layer_clear(layer, mirror->columns, mirror->rows);
    for (int i = 0, row = 0; row < mirror->rows; row++)
        for (int column = 0; column < mirror->columns; column++, i++) {
            float value = layer->values[i] = blended(walled_blend(mirror, column, row), values);
            leaks |= mirror->hidden[i] && fabsf(blended(open_blend(mirror, column, row), values) -
                                                value) > FAINTEST_LEAK + LEAK_TOLERANCE * value;
        }
    return leaks;
}

void mirror_pack(const Mirror *mirror, KinList *list)
{
    int nodes = COUNT(mirror->nodes);
    for (int i = 0; i < COUNT(mirror->taken.lamps); i++) {
        const float *values = &mirror->taken.values[i * nodes];
        Layer layer;
        if (mirror->hidden && spread_within_walls(mirror, values, &layer)) {
            layer_pack(&layer, mirror->taken.lamps[i], list);
            continue;
        }
        layer_clear(&layer, node_count(mirror->columns), node_count(mirror->rows));
        memcpy(layer.values, values, nodes * sizeof *values);
        layer_pack_nodes(&layer, mirror->taken.lamps[i], list);
    }
}
