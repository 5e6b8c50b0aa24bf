#include "data/bake/light/bounce/radiosity_patch.h"

#include <string.h>

#include "data/bake/light/lightmap/path_lightmaps.h"

enum { TRIM_HEIGHT = 16 }; /* bounced light gets over what is lower */

/* In `hidden`, beside a bit for each node: the sample is shown on both sides of a wall. */
enum { ALL_NODES = 15, TWO_SIDED = 16 };

#define LEAK_TOLERANCE 0.25F /* of the light, which may come from beyond a wall */
#define FAINTEST_LEAK 1.0F

float *glow_add(Glow *glow, Beam beam, int nodes)
{
    arrput(glow->beams, beam);
    return memset(arraddnptr(glow->values, nodes), 0, nodes * sizeof(float));
}

float *glow_values(Glow *glow, Beam beam, int nodes)
{
    for (int i = 0; i < COUNT(glow->beams); i++)
        if (glow->beams[i].lamp == beam.lamp && glow->beams[i].path == beam.path)
            return &glow->values[i * nodes];
    return glow_add(glow, beam, nodes);
}

void glow_free(Glow *glow)
{
    arrfree(glow->beams);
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

static unsigned find_behind_walls(const Mirror *mirror, const Samples *samples,
                                  const Obstacles *obstacles, int sample)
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
    return hidden;
}

/* Doors part a sheet as walls do, whether they are shut or open. */
static unsigned find_behind_doors(const Mirror *mirror, const Samples *samples,
                                  const Barriers *barriers, int sample)
{
    Blend blend = open_blend(mirror, sample % mirror->columns, sample / mirror->columns);
    Packet packet = {0};
    for (int i = 0; i < 4; i++)
        packet_add_between(&packet, mirror->nodes[blend.nodes[i]].position,
                           float3_of(samples->perches[sample].point));
    Path paths[PACKET_SIZE];
    barriers_trace(barriers, samples->berth->hold, &packet, END_FREE, paths);
    unsigned hidden = 0;
    for (int i = 0; i < 4; i++)
        hidden |= (unsigned)(path_soften(path_without_panes(paths[i])) != PATH_OPEN) << i;
    return hidden;
}

static uint8_t find_hidden(const Mirror *mirror, const Samples *samples, const Obstacles *obstacles,
                           int sample)
{
    unsigned hidden = find_behind_walls(mirror, samples, obstacles, sample);
    if (samples->is_near_barrier)
        hidden |= find_behind_doors(mirror, samples, &obstacles->barriers, sample);
    return (hidden == ALL_NODES ? 0 : hidden) | (samples->ties[sample].opposed ? TWO_SIDED : 0);
}

void mirror_place(Mirror *mirror, const Samples *samples, const Obstacles *obstacles)
{
    int columns = mirror->columns = samples->columns, rows = mirror->rows = samples->rows;
    const Sheet *sheet = samples->sheet;
    mirror->berth = samples->berth;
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
    for (int i = 0; i < samples->count && samples->has_sills; i++)
        arrput(mirror->sills, samples->sills[i]);
    bool is_parted = COUNT(samples->clearing.pieces) > 1 || samples->is_near_barrier;
    for (int i = 0; i < samples->count && is_parted; i++)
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
    arrfree(mirror->link_paths);
    arrfree(mirror->sills);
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

void mirror_take(Mirror *mirror, Beam beam, const Layer *layer, float share)
{
    float sums[NODE_LIMIT] = {0}, counts[NODE_LIMIT] = {0};
    for (int i = 0; i < layer->columns * layer->rows; i++) {
        sums[mirror->nearest[i]] +=
            fminf(layer->values[i], EXPOSURE_SIZE); /* no sparks by a lamp */
        counts[mirror->nearest[i]]++;
    }
    float *values = glow_values(&mirror->given, beam, COUNT(mirror->nodes));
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

static float darkest(Blend blend, const float *values)
{
    return lesser(lesser(values[blend.nodes[0]], values[blend.nodes[1]]),
                  lesser(values[blend.nodes[2]], values[blend.nodes[3]]));
}

/* Spreads the nodes' values over the samples, and says whether walls or doors made a difference. */
static bool spread_within_walls(const Mirror *mirror, const float *values, Layer *layer)
{
    bool leaks = false;
    layer_clear(layer, mirror->columns, mirror->rows);
    for (int i = 0, row = 0; row < mirror->rows; row++)
        for (int column = 0; column < mirror->columns; column++, i++) {
            Blend open = open_blend(mirror, column, row);
            float value = layer->values[i] =
                mirror->hidden[i] & TWO_SIDED ? darkest(open, values)
                                              : blended(walled_blend(mirror, column, row), values);
            leaks |= mirror->sills && mirror->sills[i] && value > FAINTEST_LEAK;
            leaks |= mirror->hidden[i] &&
                     fabsf(blended(open, values) - value) > FAINTEST_LEAK + LEAK_TOLERANCE * value;
        }
    return leaks;
}

/* Samples that are shown beyond a door take their light through it. */
static void pack_samples(const Mirror *mirror, Layer *layer, Beam beam, KinList *list)
{
    Shares sills = {.columns = mirror->columns, .rows = mirror->rows};
    for (int i = 0; i < COUNT(mirror->sills); i++) {
        Path path = path_join(beam.path, path_soften(mirror->sills[i]));
        if (path == beam.path)
            continue;
        shares_add(&sills, path, i, layer->values[i]);
        layer->values[i] = 0;
    }
    layer_pack(layer, (Beam){beam.lamp, berth_path(mirror->berth, beam.path)}, list);
    FOR_EACH (sill, sills.all)
        layer_pack(&sill->layer, (Beam){beam.lamp, berth_path(mirror->berth, sill->path)}, list);
    arrfree(sills.all);
}

void mirror_pack(const Mirror *mirror, KinList *list)
{
    int nodes = COUNT(mirror->nodes);
    for (int i = 0; i < COUNT(mirror->taken.beams); i++) {
        const float *values = &mirror->taken.values[i * nodes];
        Beam beam = mirror->taken.beams[i];
        float peak = 0;
        for (int node = 0; node < nodes; node++)
            peak = greater(peak, values[node]);
        if (peak < LAYER_FAINTEST)
            continue;
        Layer layer;
        if (mirror->hidden && spread_within_walls(mirror, values, &layer)) {
            pack_samples(mirror, &layer, beam, list);
            continue;
        }
        layer_clear(&layer, node_count(mirror->columns), node_count(mirror->rows));
        memcpy(layer.values, values, nodes * sizeof *values);
        layer_pack_nodes(&layer, (Beam){beam.lamp, berth_path(mirror->berth, beam.path)}, list);
    }
}
