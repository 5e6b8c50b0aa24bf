#include "data/bake/light/direct/adaptive_sampler.h"

#include <string.h>

enum { SOFT_STRIDE = 2 };

typedef struct Probing {
    Survey *survey;
    const Obstacles *obstacles;
    Samples *samples;
    Patch patch; /* of probes */
    int pitch;   /* probes in a whole row */
    float scores[PROBE_LIMIT];
    bool is_cast[PROBE_LIMIT];
    int queue[PROBE_LIMIT], queued;
    float least, most; /* of all scores so far */
} Probing;

/* Steps through a range by `stride`, and takes in its `last` too. */
static int next(int at, int stride, int last)
{
    return at == last ? last + 1 : int_min(at + stride, last);
}

static void enqueue(Probing *probing, Patch patch, int stride)
{
    for (int y = patch.top; y <= patch.bottom; y = next(y, stride, patch.bottom))
        for (int x = patch.left; x <= patch.right; x = next(x, stride, patch.right)) {
            int probe = y * probing->pitch + x;
            if (!probing->is_cast[probe])
                probing->queue[probing->queued++] = probe;
            probing->is_cast[probe] = true;
        }
}

static void cast_queue(Probing *probing)
{
    Float3 points[PROBE_LIMIT];
    float scores[PROBE_LIMIT];
    if (probing->queued <= 0)
        return;
    for (int i = 0; i < probing->queued; i++)
        points[i] = probing->samples->probes[probing->queue[i]];
    probing->survey->is_gated |=
        fan_cast(probing->survey->fan, probing->obstacles, points, probing->queued, scores);
    for (int i = 0; i < probing->queued; i++) {
        probing->scores[probing->queue[i]] = scores[i];
        probing->least = lesser(probing->least, scores[i]);
        probing->most = greater(probing->most, scores[i]);
    }
    probing->queued = 0;
}

/* Finds the scores `stride` apart in a block whose corners are known, or queues their probes. */
static void refine_block(Probing *probing, Patch block, int stride)
{
    const float *top = &probing->scores[block.top * probing->pitch];
    const float *bottom = &probing->scores[block.bottom * probing->pitch];
    float a = top[block.left], b = top[block.right];
    float c = bottom[block.left], d = bottom[block.right];
    if (greater(greater(a, b), greater(c, d)) - lesser(lesser(a, b), lesser(c, d)) >
        probing->survey->tolerance) {
        enqueue(probing, block, stride);
        return;
    }
    for (int y = block.top; y <= block.bottom; y = next(y, stride, block.bottom)) {
        float down = (float)(y - block.top) / (float)(block.bottom - block.top);
        float left = a + (c - a) * down;
        float slope = (b + (d - b) * down - left) / (float)(block.right - block.left);
        for (int x = block.left; x <= block.right; x = next(x, stride, block.right))
            if (!probing->is_cast[y * probing->pitch + x])
                probing->scores[y * probing->pitch + x] = left + slope * (float)(x - block.left);
    }
}

static void refine(Probing *probing, int stride)
{
    Patch all = probing->patch;
    for (int y = all.top; y < all.bottom; y += stride)
        for (int x = all.left; x < all.right; x += stride)
            refine_block(probing,
                         (Patch){x, y, next(x, stride, all.right), next(y, stride, all.bottom)},
                         stride / 2);
    cast_queue(probing);
}

static float score_finely(const Probing *probing, int sample, float fallback)
{
    Float3 points[PACKET_SIZE];
    float scores[PACKET_SIZE], sum = 0;
    int count = samples_fine_points(probing->samples, sample, points);
    if (count == 0)
        return fallback;
    probing->survey->is_gated |=
        fan_cast(probing->survey->fan, probing->obstacles, points, count, scores);
    for (int i = 0; i < count; i++)
        sum += scores[i];
    return sum / (float)count;
}

static float score_sample(const Probing *probing, int column, int row)
{
    const Fan *fan = probing->survey->fan;
    int sample = row * probing->samples->columns + column;
    Ties ties = probing->samples->ties[sample];
    float sum = 0, count = 0, least = 1, most = 0, beyond_wall = 1;
    for (int corner = 0; corner < 4; corner++) {
        float score = probing->scores[samples_probe(probing->samples, column, row, corner)];
        if (ties.seen >> corner & 1) {
            sum += score;
            count++;
            least = lesser(least, score);
            most = greater(most, score);
        }
        if (ties.opposed >> corner & 1)
            beyond_wall = lesser(beyond_wall, score);
    }
    /* A fan of many rays has soft edges already. */
    bool is_edge = fan->count == 1 && most - least > 2 * probing->survey->tolerance;
    float score = is_edge ? score_finely(probing, sample, sum / count) : sum / count;
    return fan->kind == FAN_ENCLOSURE ? score : lesser(score, beyond_wall);
}

/* Spots are in no order, so none can be blended from others. */
static bool survey_spots(Survey *survey, const Samples *samples, const Obstacles *obstacles,
                         float *scores)
{
    int first = survey->patch.top * samples->columns;
    int count = (survey->patch.bottom + 1) * samples->columns - first;
    survey->is_gated = fan_cast_facing(
        survey->fan, obstacles, samples->probes + first,
        samples->sheet->ignores_facing ? NULL : samples->facings + first, count, scores + first);
    return !patch_is_empty(patch_above(scores + first, count, 1, 0));
}

bool survey_run(Survey *survey, Samples *samples, const Obstacles *obstacles, float *scores)
{
    if (samples->sheet->spots)
        return survey_spots(survey, samples, obstacles, scores);
    Patch patch = survey->patch;
    Probing probing; /* too large to clear for every lamp */
    probing.survey = survey;
    probing.obstacles = obstacles;
    probing.samples = samples;
    probing.patch = (Patch){patch.left, patch.top, patch.right + 1, patch.bottom + 1};
    probing.pitch = samples->columns + 1;
    probing.queued = 0;
    probing.least = INFINITY;
    probing.most = 0;
    memset(probing.is_cast, 0, (size_t)probing.pitch * (samples->rows + 1));

    enqueue(&probing, probing.patch, survey->stride);
    cast_queue(&probing);
    if (probing.most == 0)
        return false;

    /* A soft score falls toward each ledge, so the first probes may agree and miss a rise between.
     */
    int stride = survey->stride;
    if (survey->fan->count > 1 && stride > SOFT_STRIDE) {
        stride = SOFT_STRIDE;
        enqueue(&probing, probing.patch, stride);
        cast_queue(&probing);
    }
    bool is_even = probing.least == probing.most;
    for (; stride > 1 && !is_even; stride /= 2)
        refine(&probing, stride);
    for (int row = patch.top; row <= patch.bottom; row++)
        for (int column = patch.left; column <= patch.right; column++)
            scores[row * samples->columns + column] =
                is_even ? probing.most : score_sample(&probing, column, row);
    return true;
}
