#include "data/bake/light/bounce/point_patch.h"

enum { ANCHOR_LIMIT = 8, ANCHOR_SPACING = 32 };

static float square_gap(const float *a, const float *b)
{
    Float3 gap = {{a[0] - b[0], a[1] - b[1], a[2] - b[2]}};
    return float3_dot(gap, gap);
}

/* Each anchor is the spot that is farthest from those before it. The first is the highest, which is
 * the least likely to be in the floor. */
void spot_mirror_place(Mirror *mirror, const Samples *samples)
{
    mirror->berth = samples->berth;
    mirror->columns = samples->columns;
    mirror->rows = samples->rows;
    float gaps[SAMPLE_LIMIT] = {0};
    int next = 0;
    for (int i = 0; i < samples->count; i++) {
        gaps[i] = INFINITY;
        next = samples->probes[i].axis[2] > samples->probes[next].axis[2] ? i : next;
    }
    for (int anchor = 0; anchor < ANCHOR_LIMIT && gaps[next] > ANCHOR_SPACING * ANCHOR_SPACING;
         anchor++) {
        Float3 position = samples->probes[next];
        for (int i = 0; i < PROBE_SAMPLES; i++)
            arrput(mirror->nodes, ((MirrorNode){position, 1}));
        for (int i = 0; i < samples->count; i++)
            gaps[i] = fminf(gaps[i], square_gap(samples->probes[i].axis, position.axis));
        for (int i = 0; i < samples->count; i++)
            next = gaps[i] > gaps[next] ? i : next;
    }
}

/* How much each node counts at a spot. They add up to 1. */
static void weigh_nodes(const Mirror *mirror, const Spot *spot, float *weights)
{
    float sum = 1e-20F;
    for (int node = 0; node < COUNT(mirror->nodes); node++) {
        float facing =
            (float)fmax(point_dot(spot_mirror_facing(node), mesh_point(spot->normal)), 0);
        weights[node] = facing * facing /
                        (square_gap(spot->position, mirror->nodes[node].position.axis) +
                         ANCHOR_SPACING * ANCHOR_SPACING);
        sum += weights[node];
    }
    for (int node = 0; node < COUNT(mirror->nodes); node++)
        weights[node] /= sum;
}

void spot_mirror_pack(const Mirror *mirror, const Spot *spots, KinList *list)
{
    int nodes = COUNT(mirror->nodes), beams = COUNT(mirror->taken.beams);
    Layer *layers = calloc(beams + 1, sizeof *layers);
    for (int spot = 0; spot < COUNT(spots) && beams; spot++) {
        float weights[ANCHOR_LIMIT * PROBE_SAMPLES];
        weigh_nodes(mirror, &spots[spot], weights);
        for (int i = 0; i < beams; i++)
            for (int node = 0; node < nodes; node++)
                layers[i].values[spot] += weights[node] * mirror->taken.values[i * nodes + node];
    }
    for (int i = 0; i < beams; i++) {
        layers[i].columns = mirror->columns;
        layers[i].rows = mirror->rows;
        layer_pack(&layers[i], mirror->taken.beams[i], list);
    }
    free(layers);
}
