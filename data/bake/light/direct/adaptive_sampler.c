#include "data/bake/light/direct/adaptive_sampler.h"

#include <string.h>

#include "data/base/assert.h"

enum { SOFT_STRIDE = 2 };

typedef struct Refinement {
    AdaptiveSampler *sampler;
    const Occluders *occluders;
    LightmapGrid *samples;
    GridRect rect; /* the shadow points to be scored */
    int pitch;     /* shadow points in a whole row */
    float scores[SHADOW_POINT_LIMIT];
    bool is_cast[SHADOW_POINT_LIMIT];
    int queue[SHADOW_POINT_LIMIT], queued;
    float least, most; /* the range of all scores so far */
} Refinement;

/* The next index when stepping through a range by `stride`. The last step is cut short, so that
 * `last` is visited too. */
static int next(int at, int stride, int last)
{
    return at == last ? last + 1 : int_min(at + stride, last);
}

static void enqueue(Refinement *refinement, GridRect rect, int stride)
{
    for (int y = rect.top; y <= rect.bottom; y = next(y, stride, rect.bottom))
        for (int x = rect.left; x <= rect.right; x = next(x, stride, rect.right)) {
            int shadow_point = y * refinement->pitch + x;
            if (!refinement->is_cast[shadow_point])
                refinement->queue[refinement->queued++] = shadow_point;
            refinement->is_cast[shadow_point] = true;
        }
}

static void cast_queue(Refinement *refinement)
{
    Float3 points[SHADOW_POINT_LIMIT];
    float scores[SHADOW_POINT_LIMIT];
    if (refinement->queued <= 0)
        return;
    for (int i = 0; i < refinement->queued; i++)
        points[i] = refinement->samples->shadow_points[refinement->queue[i]];
    refinement->sampler->is_gated |= ray_bundle_cast(
        refinement->sampler->bundle, refinement->occluders, points, refinement->queued, scores);
    for (int i = 0; i < refinement->queued; i++) {
        refinement->scores[refinement->queue[i]] = scores[i];
        refinement->least = lesser(refinement->least, scores[i]);
        refinement->most = greater(refinement->most, scores[i]);
    }
    refinement->queued = 0;
}

/* Scores the shadow points `stride` apart in a block whose corners are known. They are interpolated
 * if the corners agree, and are otherwise queued for casting. */
static void refine_block(Refinement *refinement, GridRect block, int stride)
{
    const float *top = &refinement->scores[block.top * refinement->pitch];
    const float *bottom = &refinement->scores[block.bottom * refinement->pitch];
    float a = top[block.left], b = top[block.right];
    float c = bottom[block.left], d = bottom[block.right];
    if (greater(greater(a, b), greater(c, d)) - lesser(lesser(a, b), lesser(c, d)) >
        refinement->sampler->tolerance) {
        enqueue(refinement, block, stride);
        return;
    }
    for (int y = block.top; y <= block.bottom; y = next(y, stride, block.bottom)) {
        float v = (float)(y - block.top) / (float)(block.bottom - block.top);
        float left = a + (c - a) * v;
        float slope = (b + (d - b) * v - left) / (float)(block.right - block.left);
        for (int x = block.left; x <= block.right; x = next(x, stride, block.right))
            if (!refinement->is_cast[y * refinement->pitch + x])
                refinement->scores[y * refinement->pitch + x] =
                    left + slope * (float)(x - block.left);
    }
}

static void refine(Refinement *refinement, int stride)
{
    GridRect all = refinement->rect;
    for (int y = all.top; y < all.bottom; y += stride)
        for (int x = all.left; x < all.right; x += stride)
            refine_block(refinement,
                         (GridRect){x, y, next(x, stride, all.right), next(y, stride, all.bottom)},
                         stride / 2);
    cast_queue(refinement);
}

static float score_subsamples(const Refinement *refinement, int sample, float fallback)
{
    Float3 points[PACKET_SIZE];
    float scores[PACKET_SIZE], sum = 0;
    int count = lightmap_grid_subsamples(refinement->samples, sample, points);
    if (count == 0)
        return fallback;
    refinement->sampler->is_gated |=
        ray_bundle_cast(refinement->sampler->bundle, refinement->occluders, points, count, scores);
    for (int i = 0; i < count; i++)
        sum += scores[i];
    return sum / (float)count;
}

static float score_sample(const Refinement *refinement, int column, int row)
{
    const RayBundle *bundle = refinement->sampler->bundle;
    int sample = row * refinement->samples->columns + column;
    CornerMasks corner_masks = refinement->samples->corner_masks[sample];
    float sum = 0, count = 0, least = 1, most = 0, beyond_wall = 1;
    for (int corner = 0; corner < 4; corner++) {
        float score =
            refinement
                ->scores[lightmap_grid_shadow_point(refinement->samples, column, row, corner)];
        if (corner_masks.seen >> corner & 1) {
            sum += score;
            count++;
            least = lesser(least, score);
            most = greater(most, score);
        }
        if (corner_masks.opposed >> corner & 1)
            beyond_wall = lesser(beyond_wall, score);
    }
    /* A bundle of many rays has soft edges already. */
    bool is_edge = bundle->count == 1 && most - least > 2 * refinement->sampler->tolerance;
    float score = is_edge ? score_subsamples(refinement, sample, sum / count) : sum / count;
    return bundle->kind == BUNDLE_AMBIENT_OCCLUSION ? score : lesser(score, beyond_wall);
}

/* Casts from every one of a surface's sample points. They form no grid, so none can be
 * interpolated. */
static bool score_sample_points(AdaptiveSampler *sampler, const LightmapGrid *samples,
                                const Occluders *occluders, float *scores)
{
    int first = sampler->rect.top * samples->columns;
    int count = (sampler->rect.bottom + 1) * samples->columns - first;
    sampler->is_gated = ray_bundle_cast_facing(
        sampler->bundle, occluders, samples->shadow_points + first,
        samples->bake_surface->ignores_facing ? NULL : samples->point_normals + first, count,
        scores + first);
    return !grid_rect_is_empty(grid_rect_above(scores + first, count, 1, 0));
}

bool adaptive_sampler_run(AdaptiveSampler *sampler, LightmapGrid *samples,
                          const Occluders *occluders, float *scores)
{
    ASSERT(__builtin_popcount(sampler->stride) == 1);
    if (samples->bake_surface->sample_points)
        return score_sample_points(sampler, samples, occluders, scores);
    GridRect rect = sampler->rect;
    Refinement refinement; /* too large to clear for every lamp */
    refinement.sampler = sampler;
    refinement.occluders = occluders;
    refinement.samples = samples;
    refinement.rect = (GridRect){rect.left, rect.top, rect.right + 1, rect.bottom + 1};
    refinement.pitch = samples->columns + 1;
    refinement.queued = 0;
    refinement.least = INFINITY;
    refinement.most = 0;
    memset(refinement.is_cast, 0, (size_t)refinement.pitch * (samples->rows + 1));

    enqueue(&refinement, refinement.rect, sampler->stride);
    cast_queue(&refinement);
    if (refinement.most == 0)
        return false;

    /* A soft shadow or occlusion score falls toward each ledge, so the first shadow points may
     * agree and miss a rise between them. */
    int stride = sampler->stride;
    if (sampler->bundle->count > 1 && stride > SOFT_STRIDE) {
        stride = SOFT_STRIDE;
        enqueue(&refinement, refinement.rect, stride);
        cast_queue(&refinement);
    }
    bool is_even = refinement.least == refinement.most;
    for (; stride > 1 && !is_even; stride /= 2)
        refine(&refinement, stride);
    for (int row = rect.top; row <= rect.bottom; row++)
        for (int column = rect.left; column <= rect.right; column++)
            scores[row * samples->columns + column] =
                is_even ? refinement.most : score_sample(&refinement, column, row);
    return true;
}
