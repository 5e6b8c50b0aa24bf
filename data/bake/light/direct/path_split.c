#include "data/bake/light/direct/path_split.h"

#include "data/base/assert.h"

/* Every ray from each of the four shadow points around a sample may take a path of its own. */
enum { TALLY_LIMIT = 4 * BUNDLE_RAY_LIMIT };

/* How much of the light at one sample takes each gate path. */
typedef struct PathTally {
    int count;
    RayResult each[TALLY_LIMIT];
    float sum;
} PathTally;

static void tally_clear(PathTally *tally)
{
    tally->count = 0;
    tally->sum = 0;
}

static void tally_add(PathTally *tally, const RayResult *results, int count)
{
    for (const RayResult *result = results; result < results + count; result++) {
        if (result->score <= 0)
            continue;
        int i = 0;
        while (i < tally->count && tally->each[i].path != result->path)
            i++;
        if (i == tally->count)
            tally->each[tally->count++] = (RayResult){result->path, 0};
        tally->each[i].score += result->score;
        tally->sum += result->score;
    }
}

static void share_out(PathLightmaps *by_path, const PathTally *tally, const LightmapGrid *samples,
                      int sample, float light)
{
    GatePath straddled = samples->straddles_doors ? samples->straddled_doors[sample] : PATH_OPEN;
    for (int i = 0; i < tally->count; i++) {
        float part = light * tally->each[i].score / tally->sum;
        GatePath path = gate_path_join(straddled, tally->each[i].path);
        path_lightmaps_add(by_path, path, sample, part);
        /* On a mover, its own brushes may be what blocks the path, which deserves no warning. */
        if (path == PATH_BLOCKED && straddled != PATH_BLOCKED && !samples->pose->own_mover.occluder)
            by_path->stopped = greater(by_path->stopped, part);
    }
}

/* The results of a bundle's rays from the shadow points around the lit samples. */
typedef struct ShadowPointRays {
    /* By shadow point: 1 more than its index among those cast, or 0. */
    int slots[SHADOW_POINT_LIMIT];
    RayResult *results;
} ShadowPointRays;

static void trace_shadow_points(ShadowPointRays *rays, const LampLight *light,
                                const LightmapGrid *samples, const Occluders *occluders)
{
    Float3 points[SHADOW_POINT_LIMIT];
    int count = 0;
    FOR_EACH_IN_RECT (i, light->rect, samples->columns)
        for (int corner = 0; corner < 4 && light->values[i] > 0; corner++) {
            int shadow_point = lightmap_grid_shadow_point(samples, i % samples->columns,
                                                          i / samples->columns, corner);
            if (!rays->slots[shadow_point]) {
                points[count++] = samples->shadow_points[shadow_point];
                rays->slots[shadow_point] = count;
            }
        }
    rays->results = malloc(sizeof(RayResult) * (count * light->bundle.count + 1));
    ray_bundle_trace(&light->bundle, occluders, points, NULL, count, rays->results);
}

/* Replaces a tally with that of the sample's subsamples, unless no light reaches those. The bundle
 * must have one ray. */
static void tally_subsamples(PathTally *tally, const RayBundle *bundle, LightmapGrid *samples,
                             const Occluders *occluders, int sample)
{
    ASSERT(bundle->count == 1);
    Float3 points[PACKET_SIZE];
    RayResult results[PACKET_SIZE];
    int count = lightmap_grid_subsamples(samples, sample, points);
    ray_bundle_trace(bundle, occluders, points, NULL, count, results);
    for (int i = 0; i < count; i++)
        if (results[i].score > 0)
            tally_clear(tally);
    tally_add(tally, results, count);
}

static void add_gated(PathLightmaps *by_path, const LampLight *light, LightmapGrid *samples,
                      const Occluders *occluders)
{
    const RayBundle *bundle = &light->bundle;
    ShadowPointRays rays = {0};
    trace_shadow_points(&rays, light, samples, occluders);
    FOR_EACH_IN_RECT (i, light->rect, samples->columns) {
        if (light->values[i] <= 0)
            continue;
        PathTally tally;
        tally_clear(&tally);
        for (int corner = 0; corner < 4; corner++) {
            int shadow_point = lightmap_grid_shadow_point(samples, i % samples->columns,
                                                          i / samples->columns, corner);
            if (samples->corner_masks[i].seen >> corner & 1)
                tally_add(&tally, &rays.results[(rays.slots[shadow_point] - 1) * bundle->count],
                          bundle->count);
        }
        if (bundle->count == 1 && tally.count != 1)
            tally_subsamples(&tally, bundle, samples, occluders, i);
        share_out(by_path, &tally, samples, i, light->values[i]);
    }
    free(rays.results);
}

static void add_gated_sample_points(PathLightmaps *by_path, const LampLight *light,
                                    const LightmapGrid *samples, const Occluders *occluders)
{
    const RayBundle *bundle = &light->bundle;
    RayResult *results = malloc(sizeof(RayResult) * samples->count * bundle->count);
    ray_bundle_trace(bundle, occluders, samples->shadow_points,
                     samples->bake_surface->ignores_facing ? NULL : samples->point_normals,
                     samples->count, results);
    FOR_EACH_IN_RECT (i, light->rect, samples->columns) {
        PathTally tally;
        tally_clear(&tally);
        tally_add(&tally, &results[i * bundle->count], bundle->count);
        share_out(by_path, &tally, samples, i, light->values[i]);
    }
    free(results);
}

void path_split_add(PathLightmaps *by_path, const LampLight *light, LightmapGrid *samples,
                    const Occluders *occluders)
{
    if (!light->is_gated)
        path_lightmaps_add_ungated(by_path, samples, light->rect, light->values);
    else if (samples->bake_surface->sample_points)
        add_gated_sample_points(by_path, light, samples, occluders);
    else
        add_gated(by_path, light, samples, occluders);
}
