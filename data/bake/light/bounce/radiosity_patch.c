#include "data/bake/light/bounce/radiosity_patch.h"

#include <string.h>

#include "data/bake/light/lightmap/path_lightmaps.h"

enum { TRIM_HEIGHT = 16 }; /* units; bounced light passes over obstacles lower than this */

/* The bits of RadiosityPatch.hidden: one for each of the four nodes around a sample, and TWO_SIDED
 * if the sample is shown on both sides of a wall. */
enum { ALL_NODES = 15, TWO_SIDED = 16 };

_Static_assert(NODE_LIMIT <= UINT8_MAX + 1, "a byte of `nearest` can name any node");

#define LEAK_TOLERANCE 0.25F /* the share of a sample's light that may come from beyond a wall */
#define FAINTEST_LEAK 1.0F

float *node_light_add(NodeLight *light, KinKey key, int nodes)
{
    arrput(light->keys, key);
    return memset(arraddnptr(light->values, nodes), 0, nodes * sizeof(float));
}

float *node_light_values(NodeLight *light, KinKey key, int nodes)
{
    for (int i = 0; i < COUNT(light->keys); i++)
        if (light->keys[i].lamp == key.lamp && light->keys[i].path == key.path)
            return &light->values[i * nodes];
    return node_light_add(light, key, nodes);
}

void node_light_free(NodeLight *light)
{
    arrfree(light->keys);
    arrfree(light->values);
}

/* The four nodes around a sample, and their bilinear weights. At the edge of a patch some are the
 * same node. */
typedef struct NodeBlend {
    int nodes[4];
    float weights[4];
} NodeBlend;

static NodeBlend open_blend(const RadiosityPatch *patch, int column, int row)
{
    int columns = node_count(patch->columns), rows = node_count(patch->rows);
    float u = (float)node_blend(column, patch->columns) / NODE_STEP;
    float v = (float)node_blend(row, patch->rows) / NODE_STEP;
    NodeBlend blend;
    for (int i = 0; i < 4; i++) {
        blend.nodes[i] = int_min(row / NODE_STEP + i / 2, rows - 1) * columns +
                         int_min(column / NODE_STEP + i % 2, columns - 1);
        blend.weights[i] = (i % 2 ? u : 1 - u) * (i / 2 ? v : 1 - v);
    }
    return blend;
}

/* The blend without the nodes that are behind a wall. Its weights do not add up to 1. */
static NodeBlend walled_blend(const RadiosityPatch *patch, int column, int row)
{
    NodeBlend blend = open_blend(patch, column, row);
    unsigned hidden = patch->hidden ? patch->hidden[row * patch->columns + column] : 0;
    for (int i = 0; i < 4 && hidden; i++)
        blend.weights[i] = hidden >> i & 1 ? 0 : blend.weights[i] + 0.01F;
    return blend;
}

static int nearest_node(const RadiosityPatch *patch, int column, int row)
{
    NodeBlend blend = walled_blend(patch, column, row);
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = blend.weights[i] > blend.weights[best] ? i : best;
    return blend.nodes[best];
}

/* Gives a bit for each of the four nodes around a sample that a wall hides from it. */
static unsigned find_behind_walls(const RadiosityPatch *patch, const LightmapGrid *samples,
                                  const Occluders *occluders, int sample)
{
    const RayOrigin *origin = &samples->origins[sample];
    Float3 raised =
        float3_of(point_along(origin->point, samples->bake_surface->plane.gradient, TRIM_HEIGHT));
    NodeBlend blend = open_blend(patch, sample % patch->columns, sample / patch->columns);
    unsigned hidden = 0;
    Point directions[4];
    for (int i = 0; i < 4; i++) {
        Point node = point_of(patch->nodes[blend.nodes[i]].position);
        directions[i] = point_subtract(node, origin->point);
        hidden |= !sample_region_connects(&samples->region, origin, node) << i;
    }
    if (!hidden)
        return 0;
    RayPacket packet = {0};
    for (int i = 0; i < 4; i++)
        packet_add(&packet, raised, float3_of(directions[i]));
    float clear[PACKET_SIZE];
    tracer_find_clear(occluders->walls, &packet, clear);
    for (int i = 0; i < 4; i++)
        hidden &= ~((unsigned)clear[i] << i);
    return hidden;
}

/* Gives a bit for each node around a sample that a door hides from it. Doors divide a surface as
 * walls do, whether they are shut or open. */
static unsigned find_behind_doors(const RadiosityPatch *patch, const LightmapGrid *samples,
                                  const MovingOccluders *moving, int sample)
{
    NodeBlend blend = open_blend(patch, sample % patch->columns, sample / patch->columns);
    RayPacket packet = {0};
    for (int i = 0; i < 4; i++)
        packet_add_between(&packet, patch->nodes[blend.nodes[i]].position,
                           float3_of(samples->origins[sample].point));
    GatePath paths[PACKET_SIZE];
    moving_occluders_trace(moving, samples->pose->own_mover, &packet, RAY_END_FREE, paths);
    unsigned hidden = 0;
    for (int i = 0; i < 4; i++)
        hidden |= (unsigned)(gate_path_soften(gate_path_without_panes(paths[i])) != PATH_OPEN) << i;
    return hidden;
}

static uint8_t find_hidden(const RadiosityPatch *patch, const LightmapGrid *samples,
                           const Occluders *occluders, int sample)
{
    unsigned hidden = find_behind_walls(patch, samples, occluders, sample);
    if (samples->is_near_occluder)
        hidden |= find_behind_doors(patch, samples, &occluders->moving, sample);
    return (hidden == ALL_NODES ? 0 : hidden) |
           (samples->corner_masks[sample].opposed ? TWO_SIDED : 0);
}

void radiosity_patch_place(RadiosityPatch *patch, const LightmapGrid *samples,
                           const Occluders *occluders)
{
    int columns = patch->columns = samples->columns, rows = patch->rows = samples->rows;
    const BakeSurface *bake_surface = samples->bake_surface;
    patch->pose = samples->pose;
    patch->normal = float3_of(bake_surface->plane.gradient);
    for (int axis = 0; axis < 2; axis++) {
        Point gradient = point_cross(bake_surface->step[!axis], bake_surface->plane.gradient);
        gradient = point_scale(gradient, 1 / point_dot(gradient, bake_surface->step[axis]));
        patch->gradient[axis] = float3_of(gradient);
        patch->offset[axis] = (float)(0.5 - point_dot(gradient, bake_surface->corner));
    }
    for (int row = 0; row < node_count(rows); row++)
        for (int column = 0; column < node_count(columns); column++) {
            int sample = node_sample(row, rows) * columns + node_sample(column, columns);
            arrput(patch->nodes, ((PatchNode){float3_of(samples->origins[sample].point), 1}));
        }
    for (int i = 0; i < samples->count && samples->straddles_doors; i++)
        arrput(patch->straddled_doors, samples->straddled_doors[i]);
    bool is_parted = COUNT(samples->region.pieces) > 1 || samples->is_near_occluder;
    for (int i = 0; i < samples->count && is_parted; i++)
        arrput(patch->hidden, find_hidden(patch, samples, occluders, i));
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            arrput(patch->nearest, nearest_node(patch, column, row));
}

void radiosity_patch_free(RadiosityPatch *patch)
{
    node_light_free(&patch->emitted);
    node_light_free(&patch->received);
    arrfree(patch->nodes);
    arrfree(patch->links);
    arrfree(patch->link_paths);
    arrfree(patch->straddled_doors);
    arrfree(patch->hidden);
    arrfree(patch->nearest);
}

int radiosity_patch_node_near(const RadiosityPatch *patch, Float3 point)
{
    int column = (int)(float3_dot(patch->gradient[0], point) + patch->offset[0]);
    int row = (int)(float3_dot(patch->gradient[1], point) + patch->offset[1]);
    return patch->nearest[int_clamp(row, 0, patch->rows - 1) * patch->columns +
                          int_clamp(column, 0, patch->columns - 1)];
}

void radiosity_patch_reflect(RadiosityPatch *patch, KinKey key, const LampLightmap *lightmap,
                             float share)
{
    float sums[NODE_LIMIT] = {0}, counts[NODE_LIMIT] = {0};
    for (int i = 0; i < lightmap->columns * lightmap->rows; i++) {
        /* The light is clamped, or a hot spot by a lamp would make fireflies. */
        sums[patch->nearest[i]] += fminf(lightmap->values[i], EXPOSURE_SIZE);
        counts[patch->nearest[i]]++;
    }
    float *values = node_light_values(&patch->emitted, key, COUNT(patch->nodes));
    for (int node = 0; node < COUNT(patch->nodes); node++)
        values[node] += share * sums[node] / fmaxf(counts[node], 1);
}

static float blended(NodeBlend blend, const float *values)
{
    float sum = 0, weight = 0;
    for (int i = 0; i < 4; i++) {
        sum += blend.weights[i] * values[blend.nodes[i]];
        weight += blend.weights[i];
    }
    return sum / weight;
}

static float darkest(NodeBlend blend, const float *values)
{
    return lesser(lesser(values[blend.nodes[0]], values[blend.nodes[1]]),
                  lesser(values[blend.nodes[2]], values[blend.nodes[3]]));
}

/* Interpolates the nodes' values over the samples, without crossing walls. Returns whether plain
 * interpolation would have leaked light through a wall or a door. */
static bool spread_within_walls(const RadiosityPatch *patch, const float *values,
                                LampLightmap *lightmap)
{
    bool leaks = false;
    lamp_lightmap_clear(lightmap, patch->columns, patch->rows);
    for (int i = 0, row = 0; row < patch->rows; row++)
        for (int column = 0; column < patch->columns; column++, i++) {
            NodeBlend open = open_blend(patch, column, row);
            float value = lightmap->values[i] =
                patch->hidden[i] & TWO_SIDED ? darkest(open, values)
                                             : blended(walled_blend(patch, column, row), values);
            leaks |= patch->straddled_doors && patch->straddled_doors[i] && value > FAINTEST_LEAK;
            leaks |= patch->hidden[i] &&
                     fabsf(blended(open, values) - value) > FAINTEST_LEAK + LEAK_TOLERANCE * value;
        }
    return leaks;
}

/* Packs bounced light at full resolution. A sample that is shown beyond a door is stored under that
 * door's gate. */
static void pack_samples(const RadiosityPatch *patch, LampLightmap *lightmap, KinKey key,
                         KinList *list)
{
    PathLightmaps gated = {.columns = patch->columns, .rows = patch->rows};
    for (int i = 0; i < COUNT(patch->straddled_doors); i++) {
        GatePath path = gate_path_join(key.path, gate_path_soften(patch->straddled_doors[i]));
        if (path == key.path)
            continue;
        path_lightmaps_add(&gated, path, i, lightmap->values[i]);
        lightmap->values[i] = 0;
    }
    lamp_lightmap_pack(lightmap, (KinKey){key.lamp, surface_pose_path(patch->pose, key.path)},
                       list);
    FOR_EACH (each, gated.all)
        lamp_lightmap_pack(&each->lightmap,
                           (KinKey){key.lamp, surface_pose_path(patch->pose, each->path)}, list);
    arrfree(gated.all);
}

void radiosity_patch_pack(const RadiosityPatch *patch, KinList *list)
{
    int nodes = COUNT(patch->nodes);
    for (int i = 0; i < COUNT(patch->received.keys); i++) {
        const float *values = &patch->received.values[i * nodes];
        KinKey key = patch->received.keys[i];
        float peak = 0;
        for (int node = 0; node < nodes; node++)
            peak = greater(peak, values[node]);
        if (peak < FAINTEST_LIGHT)
            continue;
        LampLightmap lightmap;
        if (patch->hidden && spread_within_walls(patch, values, &lightmap)) {
            pack_samples(patch, &lightmap, key, list);
            continue;
        }
        lamp_lightmap_clear(&lightmap, node_count(patch->columns), node_count(patch->rows));
        memcpy(lightmap.values, values, nodes * sizeof *values);
        lamp_lightmap_pack_nodes(
            &lightmap, (KinKey){key.lamp, surface_pose_path(patch->pose, key.path)}, list);
    }
}
