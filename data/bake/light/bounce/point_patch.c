#include "data/bake/light/bounce/point_patch.h"

/* The most anchors in a patch, and the least units between two. */
enum { ANCHOR_LIMIT = 8, ANCHOR_SPACING = 32 };

static float square_gap(const float *a, const float *b)
{
    Float3 gap = {{a[0] - b[0], a[1] - b[1], a[2] - b[2]}};
    return float3_dot(gap, gap);
}

/* Chooses anchors by farthest-point sampling: each is the sample point farthest from those before
 * it. The first is the highest, which is the least likely to be in the floor. */
void point_patch_place(RadiosityPatch *patch, const LightmapGrid *samples)
{
    patch->pose = samples->pose;
    patch->columns = samples->columns;
    patch->rows = samples->rows;
    float gaps[GRID_SAMPLE_LIMIT] = {0};
    int next = 0;
    for (int i = 0; i < samples->count; i++) {
        gaps[i] = INFINITY;
        next = samples->shadow_points[i].axis[2] > samples->shadow_points[next].axis[2] ? i : next;
    }
    for (int anchor = 0; anchor < ANCHOR_LIMIT && gaps[next] > ANCHOR_SPACING * ANCHOR_SPACING;
         anchor++) {
        Float3 position = samples->shadow_points[next];
        for (int i = 0; i < PROBE_SAMPLES; i++)
            arrput(patch->nodes, ((PatchNode){position, 1}));
        for (int i = 0; i < samples->count; i++)
            gaps[i] = fminf(gaps[i], square_gap(samples->shadow_points[i].axis, position.axis));
        for (int i = 0; i < samples->count; i++)
            next = gaps[i] > gaps[next] ? i : next;
    }
}

/* Sets how much each node counts at a sample point, by its distance and direction. The weights add
 * up to 1. */
static void weigh_nodes(const RadiosityPatch *patch, const SamplePoint *sample_point,
                        float *weights)
{
    float sum = 1e-20F;
    for (int node = 0; node < COUNT(patch->nodes); node++) {
        float facing =
            (float)fmax(point_dot(point_patch_facing(node), mesh_point(sample_point->normal)), 0);
        weights[node] = facing * facing /
                        (square_gap(sample_point->position, patch->nodes[node].position.axis) +
                         ANCHOR_SPACING * ANCHOR_SPACING);
        sum += weights[node];
    }
    for (int node = 0; node < COUNT(patch->nodes); node++)
        weights[node] /= sum;
}

void point_patch_pack(const RadiosityPatch *patch, const SamplePoint *sample_points, KinList *list)
{
    int nodes = COUNT(patch->nodes), keys = COUNT(patch->received.keys);
    LampLightmap *lightmaps = calloc(keys + 1, sizeof *lightmaps);
    for (int sample_point = 0; sample_point < COUNT(sample_points) && keys; sample_point++) {
        float weights[ANCHOR_LIMIT * PROBE_SAMPLES];
        weigh_nodes(patch, &sample_points[sample_point], weights);
        for (int i = 0; i < keys; i++)
            for (int node = 0; node < nodes; node++)
                lightmaps[i].values[sample_point] +=
                    weights[node] * patch->received.values[i * nodes + node];
    }
    for (int i = 0; i < keys; i++) {
        lightmaps[i].columns = patch->columns;
        lightmaps[i].rows = patch->rows;
        lamp_lightmap_pack(&lightmaps[i], patch->received.keys[i], list);
    }
    free(lightmaps);
}
