#include "data/bake/light/direct/direct.h"

#include <string.h>

#include "data/bake/light/bounce/point_patch.h"
#include "data/bake/light/direct/adaptive_sampler.h"
#include "data/bake/light/direct/lamp_light.h"
#include "data/bake/light/direct/path_split.h"

enum { DIRT_RAYS = 16 };

/* For a scene with no light of its own. */
static const SceneLighting EVEN_LIGHTING = {.dirt_depth = 96, .dirt_angle = 88};
static const Dirt EVEN_DIRT = {0.7, 1};

/* Losing this much of one lamp's light at a sample deserves a warning. */
#define NOTICEABLE_LOSS 16.0F

typedef struct Job {
    const Rig *rig;
    const SceneShading *shading;
    KinList *list;
    Mirror *mirror;
    Samples samples;
    Shares shares;            /* of the lamp in hand */
    Layer steady;             /* the total of the lamps that minimum light makes up for */
    const SceneLamp *stopped; /* see direct_light() */
    bool has_enclosure;
    float enclosure[SAMPLE_LIMIT];
} Job;

static const float *enclosure(Job *job)
{
    if (job->has_enclosure)
        return job->enclosure;
    job->has_enclosure = true;
    const SceneLighting *lighting = job->rig->sources->even_lamp != NO_LAMP
                                        ? &EVEN_LIGHTING
                                        : &job->rig->obstacles->scene->lighting;
    Fan fan = {.kind = FAN_ENCLOSURE};
    for (int i = 0; i < DIRT_RAYS; i++) {
        double angle = lighting->dirt_angle * (M_PI / 180) * (i + 0.5) / DIRT_RAYS;
        Point way = fan_spiral(job->samples.sheet->plane.gradient, angle, i);
        fan_add(&fan, point_scale(way, lighting->dirt_depth), 1.0 / DIRT_RAYS);
    }
    Survey survey = {&fan, samples_whole(&job->samples), 4, .tolerance = 0.06F};
    if (!survey_run(&survey, &job->samples, job->rig->obstacles, job->enclosure))
        memset(job->enclosure, 0, sizeof(float) * job->samples.count);
    return job->enclosure;
}

static void apply_dirt(Job *job, Dirt dirt, Patch patch, float *values)
{
    if (dirt.scale <= 0 || job->shading->takes_no_dirt)
        return;
    const float *enclosed = enclosure(job);
    FOR_EACH_IN_PATCH (i, patch, job->samples.columns)
        values[i] *= dirt_share_left(dirt, enclosed[i]);
}

static float greyness(const Lamp *lamp)
{
    return (float)(lamp->colour[0] + lamp->colour[1] + lamp->colour[2]) / (3 * COLOUR_ONE);
}

/* Packs a layer. That of an ambient lamp is cut to what the steady lamps fall short by. */
static void store_layer(Job *job, Layer *layer, Beam beam, bool is_steady)
{
    const Lamp *lamp = &job->rig->draft->lamps[beam.lamp];
    float grey = greyness(lamp), strength = (float)(1 - job->shading->dimming);
    float *values = layer->values, *steady = job->steady.values;
    for (int i = 0; i < job->samples.count && lamp->kind == LAMP_AMBIENT; i++)
        values[i] = fmaxf(values[i] - steady[i] / fmaxf(grey, 1e-3F), 0);
    for (int i = 0; i < job->samples.count; i++) {
        steady[i] += is_steady ? values[i] * grey : 0;
        values[i] *= strength;
    }
    layer_pack(layer, (Beam){beam.lamp, berth_path(job->samples.berth, beam.path)}, job->list);
}

/* Adds one source to the lamp in hand. */
static void add_source(Job *job, const Source *source)
{
    Shining shining;
    Samples *samples = &job->samples;
    if (!shine_cast(source, samples, job->rig->obstacles, &shining))
        return;
    apply_dirt(job, source->given->dirt, shining.patch, shining.values);
    job->shares.keeps_most = source->given->kind == LAMP_AMBIENT;
    shares_add_shining(&job->shares, &shining, samples, job->rig->obstacles);
    if (!job->stopped && job->shares.stopped >= NOTICEABLE_LOSS)
        job->stopped = source->given;
}

static void finish_lamp(Job *job, const Source *source)
{
    bool is_steady = source_is_steady(source, job->rig->draft->lamps);
    FOR_EACH (share, job->shares.all) {
        if (job->mirror && source->bounces != NO_LAMP && !job->shading->gives_no_bounce &&
            !job->samples.berth->hold.barrier)
            mirror_take(job->mirror, (Beam){source->bounces, path_soften(share->path)},
                        &share->layer, (float)source->given->bounce);
        store_layer(job, &share->layer, (Beam){source->lamp, share->path},
                    is_steady && share->path == PATH_OPEN);
    }
    arrsetlen(job->shares.all, (size_t)0);
}

/* Adds the ambient lamps among `found`, or all the others. */
static void add_lamps(Job *job, const int *found, bool ambient)
{
    const Source *all = job->rig->sources->all;
    for (int i = 0; i < COUNT(found); i++) {
        const Source *source = &all[found[i]];
        if ((source->given->kind == LAMP_AMBIENT) != ambient)
            continue;
        if (scene_channels(source->given->channels) & scene_channels(job->shading->channels) &&
            shine_can_reach(source, &job->samples))
            add_source(job, source);
        if (i + 1 == COUNT(found) || all[found[i + 1]].lamp != source->lamp)
            finish_lamp(job, source);
    }
}

/* In even light, what faces different ways differs, so that shapes can be made out. */
static float evenness(const Samples *samples, int sample)
{
    const Sheet *sheet = samples->sheet;
    Float3 normal =
        sheet->spots ? samples_normal(samples, sample) : float3_of(sheet->plane.gradient);
    return 0.85F + float3_dot(normal, (Float3){{0.06F, 0.12F, 0.2F}});
}

static void add_minimum(Job *job, int lamp, double brightness, Dirt dirt)
{
    if (lamp == NO_LAMP)
        return;
    bool is_even = lamp == job->rig->sources->even_lamp;
    Layer layer;
    layer_clear(&layer, job->samples.columns, job->samples.rows);
    for (int i = 0; i < job->samples.count; i++)
        layer.values[i] = (float)brightness * (is_even ? evenness(&job->samples, i) : 1);
    apply_dirt(job, dirt, samples_whole(&job->samples), layer.values);
    store_layer(job, &layer, (Beam){lamp, PATH_OPEN}, true);
}

static void add_minimums(Job *job, const Sheet *sheet, bool is_open)
{
    const Sources *sources = job->rig->sources;
    const SceneLighting *lighting = &job->rig->obstacles->scene->lighting;
    Dirt dirt = is_open ? lighting->minimum_dirt : (Dirt){0};
    add_minimum(job, sources->world_minimum, lighting->minimum.brightness, dirt);
    add_minimum(job, sources->even_lamp, LIGHT_PLAIN, is_open ? EVEN_DIRT : (Dirt){0});
    if (!sheet->spots)
        add_minimum(job, sources->brush_minimums[sheet->brush], job->shading->minimum.brightness,
                    dirt);
}

const SceneLamp *direct_light(const Rig *rig, const Berth *berth, KinList *list, Mirror *mirror)
{
    const Sheet *sheet = &berth->sheet;
    Job job; /* too large to clear for every sheet */
    job.rig = rig;
    job.shading = sheet_shading(rig->obstacles->scene, sheet);
    job.list = list;
    job.mirror = mirror;
    job.stopped = NULL;
    job.has_enclosure = false;
    bool is_open = samples_place(&job.samples, rig->obstacles, rig->curves, berth,
                                 &rig->draft->surfaces[berth->surface]);
    layer_clear(&job.steady, job.samples.columns, job.samples.rows);

    if (is_open && !job.shading->ignores_lamps) {
        if (mirror && sheet->spots)
            spot_mirror_place(mirror, &job.samples);
        else if (mirror)
            mirror_place(mirror, &job.samples, rig->obstacles);
        int *found = box_tree_find(&rig->sources->reaching, &job.samples.bounds, NEAR_MARGIN);
        job.shares = (Shares){.columns = job.samples.columns, .rows = job.samples.rows};
        add_lamps(&job, found, false);
        add_lamps(&job, found, true);
        arrfree(job.shares.all);
        arrfree(found);
    }
    add_minimums(&job, sheet, is_open);
    if (is_open)
        samples_release(&job.samples);
    return job.stopped;
}
