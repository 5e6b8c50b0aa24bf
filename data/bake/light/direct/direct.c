#include "data/bake/light/direct/direct.h"

#include "data/bake/light/bounce/point_patch.h"
#include "data/bake/light/direct/ambient_occlusion.h"
#include "data/bake/light/direct/lamp_light.h"
#include "data/bake/light/direct/path_split.h"

/* The ambient occlusion settings for a scene with no light of its own. */
static const SceneLighting EVEN_LIGHTING = {.dirt_depth = 96, .dirt_angle = 88};
static const Dirt EVEN_DIRT = {0.7, 1};

/* Losing this much of one lamp's light at a sample deserves a warning. */
#define NOTICEABLE_LOSS 16.0F

typedef struct DirectJob {
    const LightInputs *inputs;
    const SceneShading *shading;
    KinList *list;
    RadiosityPatch *patch;
    LightmapGrid samples;
    PathLightmaps by_path;    /* the light of the current lamp */
    LampLightmap steady;      /* the total of the lamps that minimum light makes up for */
    const SceneLamp *stopped; /* what direct_light() will return */
    bool has_occlusion;
    float occlusion[GRID_SAMPLE_LIMIT];
} DirectJob;

/* The surface's ambient occlusion, by sample. It is traced when a lamp first needs it. */
static const float *occlusion(DirectJob *job)
{
    if (job->has_occlusion)
        return job->occlusion;
    job->has_occlusion = true;
    const SceneLighting *lighting = job->inputs->sources->even_lamp != NO_LAMP
                                        ? &EVEN_LIGHTING
                                        : &job->inputs->occluders->scene->lighting;
    ambient_occlusion_find(lighting, &job->samples, job->inputs->occluders, job->occlusion);
    return job->occlusion;
}

static void apply_dirt(DirectJob *job, Dirt dirt, GridRect rect, float *values)
{
    if (dirt.scale <= 0 || job->shading->takes_no_dirt)
        return;
    const float *occluded = occlusion(job);
    FOR_EACH_IN_RECT (i, rect, job->samples.columns)
        values[i] *= dirt_share_left(dirt, occluded[i]);
}

static float greyness(const Lamp *lamp)
{
    return (float)(lamp->colour[0] + lamp->colour[1] + lamp->colour[2]) / (3 * COLOUR_ONE);
}

/* Packs a lightmap into the KIN list. An ambient lamp gives minimum light, so its lightmap is first
 * cut to what the steady lamps fall short by. */
static void store_lightmap(DirectJob *job, LampLightmap *lightmap, KinKey key, bool is_steady)
{
    const Lamp *lamp = &job->inputs->draft->lamps[key.lamp];
    float grey = greyness(lamp), strength = (float)(1 - job->shading->dimming);
    float *values = lightmap->values, *steady = job->steady.values;
    for (int i = 0; i < job->samples.count && lamp->kind == LAMP_AMBIENT; i++)
        values[i] = fmaxf(values[i] - steady[i] / fmaxf(grey, 1e-3F), 0);
    for (int i = 0; i < job->samples.count; i++) {
        steady[i] += is_steady ? values[i] * grey : 0;
        values[i] *= strength;
    }
    lamp_lightmap_pack(lightmap, (KinKey){key.lamp, surface_pose_path(job->samples.pose, key.path)},
                       job->list);
}

/* Adds one source's light to that of the current lamp. */
static void add_source(DirectJob *job, const LightSource *source)
{
    LampLight light;
    LightmapGrid *samples = &job->samples;
    if (!lamp_light_cast(source, samples, job->inputs->occluders, &light))
        return;
    apply_dirt(job, source->scene_lamp->dirt, light.rect, light.values);
    job->by_path.keeps_most = source->scene_lamp->kind == LAMP_AMBIENT;
    path_split_add(&job->by_path, &light, samples, job->inputs->occluders);
    if (!job->stopped && job->by_path.stopped >= NOTICEABLE_LOSS)
        job->stopped = source->scene_lamp;
}

static void finish_lamp(DirectJob *job, const LightSource *source)
{
    bool is_steady = light_source_is_steady(source, job->inputs->draft->lamps);
    FOR_EACH (each, job->by_path.all) {
        if (job->patch && source->bounces != NO_LAMP && !job->shading->gives_no_bounce &&
            !job->samples.pose->own_mover.occluder)
            radiosity_patch_reflect(job->patch,
                                    (KinKey){source->bounces, gate_path_soften(each->path)},
                                    &each->lightmap, (float)source->scene_lamp->bounce);
        store_lightmap(job, &each->lightmap, (KinKey){source->lamp, each->path},
                       is_steady && each->path == PATH_OPEN);
    }
    arrsetlen(job->by_path.all, (size_t)0);
}

/* Adds those of the `found` sources that are ambient, or else all the others. */
static void add_lamps(DirectJob *job, const int *found, bool ambient)
{
    const LightSource *all = job->inputs->sources->all;
    for (int i = 0; i < COUNT(found); i++) {
        const LightSource *source = &all[found[i]];
        if ((source->scene_lamp->kind == LAMP_AMBIENT) != ambient)
            continue;
        if (scene_channels(source->scene_lamp->channels) & scene_channels(job->shading->channels) &&
            lamp_light_can_reach(source, &job->samples))
            add_source(job, source);
        if (i + 1 == COUNT(found) || all[found[i + 1]].lamp != source->lamp)
            finish_lamp(job, source);
    }
}

/* The brightness factor for a scene with no lamps. It varies with the normal, so that shapes can be
 * made out. */
static float evenness(const LightmapGrid *samples, int sample)
{
    const BakeSurface *bake_surface = samples->bake_surface;
    Float3 normal = bake_surface->sample_points ? lightmap_grid_normal(samples, sample)
                                                : float3_of(bake_surface->plane.gradient);
    return 0.85F + float3_dot(normal, (Float3){{0.06F, 0.12F, 0.2F}});
}

static void add_minimum(DirectJob *job, int lamp, double brightness, Dirt dirt)
{
    if (lamp == NO_LAMP)
        return;
    bool is_even = lamp == job->inputs->sources->even_lamp;
    LampLightmap lightmap;
    lamp_lightmap_clear(&lightmap, job->samples.columns, job->samples.rows);
    for (int i = 0; i < job->samples.count; i++)
        lightmap.values[i] = (float)brightness * (is_even ? evenness(&job->samples, i) : 1);
    apply_dirt(job, dirt, lightmap_grid_whole(&job->samples), lightmap.values);
    store_lightmap(job, &lightmap, (KinKey){lamp, PATH_OPEN}, true);
}

static void add_minimums(DirectJob *job, const BakeSurface *bake_surface, bool is_open)
{
    const LightSources *sources = job->inputs->sources;
    const SceneLighting *lighting = &job->inputs->occluders->scene->lighting;
    Dirt dirt = is_open ? lighting->minimum_dirt : (Dirt){0};
    add_minimum(job, sources->world_minimum, lighting->minimum.brightness, dirt);
    add_minimum(job, sources->even_lamp, LIGHT_PLAIN, is_open ? EVEN_DIRT : (Dirt){0});
    if (!bake_surface->sample_points)
        add_minimum(job, sources->brush_minimums[bake_surface->brush],
                    job->shading->minimum.brightness, dirt);
}

const SceneLamp *direct_light(const LightInputs *inputs, const SurfacePose *pose, KinList *list,
                              RadiosityPatch *patch)
{
    const BakeSurface *bake_surface = &pose->bake_surface;
    DirectJob job; /* too large to clear for every surface */
    job.inputs = inputs;
    job.shading = bake_surface_shading(inputs->occluders->scene, bake_surface);
    job.list = list;
    job.patch = patch;
    job.stopped = NULL;
    job.has_occlusion = false;
    bool is_open = lightmap_grid_place(&job.samples, inputs->occluders, inputs->smooth_normals,
                                       pose, &inputs->draft->surfaces[pose->surface]);
    lamp_lightmap_clear(&job.steady, job.samples.columns, job.samples.rows);

    if (is_open && !job.shading->ignores_lamps) {
        if (patch && bake_surface->sample_points)
            point_patch_place(patch, &job.samples);
        else if (patch)
            radiosity_patch_place(patch, &job.samples, inputs->occluders);
        int *found = bvh_find(&inputs->sources->reaching, &job.samples.bounds, NEAR_MARGIN);
        job.by_path = (PathLightmaps){.columns = job.samples.columns, .rows = job.samples.rows};
        add_lamps(&job, found, false);
        add_lamps(&job, found, true);
        arrfree(job.by_path.all);
        arrfree(found);
    }
    add_minimums(&job, bake_surface, is_open);
    if (is_open)
        lightmap_grid_release(&job.samples);
    return job.stopped;
}
