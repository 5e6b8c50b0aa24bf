#include "data/bake/light/direct/light_sources.h"

#include <string.h>

#include "data/bake/light/direct/sun_arc.h"
#include "data/bake/light/lightmap/lightmap.h"
#include "data/bake/light/trace/ray_bundle.h"
#include "data/level/daylight.h"

enum {
    SKY_RAYS = 48,
    SOFT_SUN_RAYS = 16,
    GROUP_SIZE = 1024,    /* units; steady lamps of like colour in one such cube bounce as one */
    GROUP_TINTS = 3,      /* colours are alike if they match to one part in this */
    MINIMUM_LIMIT = 4096, /* the most colours of minimum light in a level */
};

_Static_assert((int)SKY_RAYS <= BUNDLE_RAY_LIMIT && (int)SOFT_SUN_RAYS <= BUNDLE_RAY_LIMIT &&
                   (int)SOFT_LAMP_RAYS <= BUNDLE_RAY_LIMIT,
               "one bundle holds all of a source's rays");

_Static_assert(2 * SCENE_LAMP_LIMIT + DAY_HOURS + MINIMUM_LIMIT <= UINT16_MAX,
               "a KIN entry can number every lamp, even if each has a bounce group of its own");

/* The distance, in units, beyond which a lamp's light is too faint to store. */
static double range_of(const SceneLamp *lamp)
{
    double excess = fabs(lamp->brightness) / (lamp->is_copy ? 0.25 : FAINTEST_LIGHT);
    const double reaches[] = {[FALLOFF_NONE] = INFINITY,
                              [FALLOFF_LINEAR] = 1,
                              [FALLOFF_INVERSE] = excess,
                              [FALLOFF_SQUARE] = sqrt(excess),
                              [FALLOFF_GENTLE_SQUARE] = sqrt(excess)};
    return fmin(lamp->reach * reaches[lamp->falloff],
                FAR_RAY_LENGTH); /* fmin passes over 0 * INFINITY */
}

/* The directions of the shadow rays toward a sun or a sky, as an stb_ds array. A sky has as many at
 * each elevation, which favours the zenith. */
static Point *directions_to(const SceneLamp *lamp)
{
    Point *directions = NULL, middle = point_scale(lamp->aim, -1);
    int count = lamp->kind == LAMP_SKY ? SKY_RAYS : lamp->spread > 0 ? SOFT_SUN_RAYS : 1;
    for (int i = 0; i < count; i++) {
        double part = (i + 0.5) / count;
        double degrees = lamp->kind == LAMP_SKY ? 90 * part : lamp->spread * sqrt(part);
        arrput(directions, spiral_direction(middle, degrees * (M_PI / 180), i));
    }
    return directions;
}

static Lamp lamp_of(LampKind kind, Point colour)
{
    Vector fixed = point_fixed(point_scale(colour, COLOUR_ONE), 0);
    return (Lamp){.kind = kind, .colour = {fixed.x, fixed.y, fixed.z}};
}

static int add_lamp(Draft *draft, Lamp lamp)
{
    arrput(draft->lamps, lamp);
    return COUNT(draft->lamps) - 1;
}

static LightSource add_source(Draft *draft, const Occluders *occluders, const SceneLamp *scene_lamp)
{
    LightSource source = {.scene_lamp = scene_lamp, .bounces = NO_LAMP, .range = FAR_RAY_LENGTH};
    Lamp lamp = lamp_of(scene_lamp->kind,
                        point_scale(scene_lamp->colour, scene_lamp->brightness < 0 ? -1 : 1));
    if (scene_lamp->kind == LAMP_SUN || scene_lamp->kind == LAMP_SKY) {
        source.directions = directions_to(scene_lamp);
        lamp.position = point_fixed(point_scale(scene_lamp->aim, -1), 30);
    } else {
        source.position = occluders_nudge_lamp(occluders, draft, scene_lamp->position);
        source.range = range_of(scene_lamp);
        lamp.position = point_fixed(source.position, 16);
    }
    if (!scene_lamp->is_copy) {
        lamp.name = draft_add_name(draft, scene_lamp->name);
        lamp.style = scene_lamp->style;
        lamp.flare = scene_lamp->flare;
        lamp.starts_off = scene_lamp->starts_off;
        add_lamp(draft, lamp);
    }
    source.lamp = COUNT(draft->lamps) - 1;
    return source;
}

/* Gives the lamp that carries minimum light of a colour, or NO_LAMP. It reuses one from index
 * `first` on if the colour matches, and otherwise adds one. */
static int add_minimum(Draft *draft, int first, const SceneMinimumLight *minimum,
                       const Scene *scene, Report *report)
{
    if (minimum->brightness <= 0)
        return NO_LAMP;
    Lamp lamp = lamp_of(LAMP_AMBIENT, minimum->colour);
    for (int i = first; i < COUNT(draft->lamps); i++)
        if (memcmp(draft->lamps[i].colour, lamp.colour, sizeof lamp.colour) == 0)
            return i;
    if (COUNT(draft->lamps) < first + MINIMUM_LIMIT)
        return add_lamp(draft, lamp);
    report_warning(
        report, scene->path, 0,
        "a brush's _minlight_color is past the limit of %d colours, so it takes the last",
        MINIMUM_LIMIT);
    return COUNT(draft->lamps) - 1;
}

int light_source_points(const LightSource *source, Point points[SOFT_LAMP_RAYS])
{
    points[0] = source->position;
    if (source->scene_lamp->spread <= 0)
        return 1;
    for (int i = 0; i < SOFT_LAMP_RAYS; i++) {
        Point direction =
            spiral_direction(point_make(0, 0, 1), acos(1 - (2 * i + 1.0) / SOFT_LAMP_RAYS), i);
        points[i] = point_along(source->position, direction, 0.75 * source->scene_lamp->spread);
    }
    return SOFT_LAMP_RAYS;
}

static bool is_buried(const LightSource *source, const Occluders *occluders)
{
    Point points[SOFT_LAMP_RAYS];
    bool buried = !source->directions;
    for (int i = 0, count = light_source_points(source, points); i < count && buried; i++)
        buried = occluders_contain(occluders, points[i]);
    return buried;
}

/* Warns of each entity whose sources are all inside walls. The sources of one entity follow one
 * another, and share its line. One with no line is passed over, since the user could not find it to
 * move it. */
static void warn_of_buried_lamps(const LightSources *sources, const Occluders *occluders,
                                 Report *report)
{
    for (int first = 0, end = 0; first < COUNT(sources->all); first = end) {
        int line = sources->all[first].scene_lamp->line;
        bool buried = line > 0;
        for (; end < COUNT(sources->all) && sources->all[end].scene_lamp->line == line; end++)
            buried = buried && is_buried(&sources->all[end], occluders);
        if (buried)
            report_warning(report, occluders->scene->path, line,
                           "a lamp is inside a wall, so it gives no light");
    }
}

bool light_source_is_steady(const LightSource *source, const Lamp *lamps)
{
    const Lamp *lamp = &lamps[source->lamp];
    return !source->directions && !lamp->name && !lamp->style && source->scene_lamp->brightness > 0;
}

static uint64_t group_key(const LightSource *source)
{
    const Point *colour = &source->scene_lamp->colour;
    double brightest = fmax(fmax(colour->x, colour->y), fmax(colour->z, 1e-6));
    uint64_t key = 0;
    for (int i = 0; i < 3; i++) {
        key = key << 8 | lrint(GROUP_TINTS * colour->axis[i] / brightest);
        key = key << 8 | (uint8_t)lrint(source->position.axis[i] / GROUP_SIZE);
    }
    return key;
}

/* Sets each source's `bounces`. Steady lamps share a bounce lamp by position and colour. A lamp
 * that can change bounces under its own number, so that its bounce follows it exactly. */
static void form_groups(LightSources *sources, Draft *draft)
{
    struct {
        uint64_t key;
        int value;
    } *groups = NULL;
    FOR_EACH (source, sources->all) {
        const SceneLamp *scene_lamp = source->scene_lamp;
        if (scene_lamp->is_copy) {
            source->bounces = source[-1].bounces;
        } else if (scene_lamp->kind != LAMP_AMBIENT && scene_lamp->brightness > 0 &&
                   scene_lamp->bounce > 0) {
            uint64_t key = group_key(source);
            bool is_steady = light_source_is_steady(source, draft->lamps);
            if (is_steady && hmgeti(groups, key) < 0)
                hmput(groups, key, add_lamp(draft, (Lamp){.kind = LAMP_BOUNCE}));
            source->bounces = is_steady ? hmget(groups, key) : source->lamp;
        }
    }
    hmfree(groups);
}

static void add_row_of_suns(LightSources *sources, Draft *draft, const Occluders *occluders)
{
    int own = sun_arc_find_sun(occluders->scene);
    draft->header->hour = NOON_HOUR;
    if (own < 0 || !occluders->has_sky)
        return;
    const SceneLamp *sun = &occluders->scene->lamps[own];
    int start = sun_arc_start_hour(sun);
    draft->header->hour = draft->lamps[sources->all[own].lamp].hour = (uint8_t)start;
    arrsetcap(sources->suns, DUSK_HOUR - DAWN_HOUR); /* sources point into it */
    for (int hour = DAWN_HOUR + 1; hour < DUSK_HOUR; hour++) {
        if (hour == start)
            continue;
        arrput(sources->suns, sun_arc_sun_at(sun, hour));
        arrput(sources->all, add_source(draft, occluders, &arrlast(sources->suns)));
        arrlast(draft->lamps).hour = (uint8_t)hour;
    }
}

LightSources light_sources_create(Draft *draft, const Occluders *occluders, Report *report)
{
    const Scene *scene = occluders->scene;
    LightSources sources = {.even_lamp = NO_LAMP};
    FOR_EACH (scene_lamp, scene->lamps)
        arrput(sources.all, add_source(draft, occluders, scene_lamp));
    warn_of_buried_lamps(&sources, occluders, report);
    add_row_of_suns(&sources, draft, occluders);
    Bounds *boxes = NULL;
    FOR_EACH (source, sources.all) {
        Point range = point_make(source->range, source->range, source->range);
        Bounds box = {point_subtract(source->position, range), point_add(source->position, range)};
        arrput(boxes, source->scene_lamp->is_sector_light ? bounds_empty() : box);
    }
    sources.reaching = bvh_create(boxes);

    int first = COUNT(draft->lamps);
    sources.world_minimum = add_minimum(draft, first, &scene->lighting.minimum, scene, report);
    if (COUNT(draft->lamps) == 0) {
        sources.even_lamp = add_lamp(draft, lamp_of(LAMP_AMBIENT, point_make(1, 1, 1)));
        report_warning(report, scene->path, 0, "there are no lamps, so the light is even");
    }
    FOR_EACH (brush, scene->brushes)
        arrput(sources.brush_minimums,
               add_minimum(draft, first, &brush->shading.minimum, scene, report));
    if (scene->lighting.bounces > 0)
        form_groups(&sources, draft);
    return sources;
}

void light_sources_free(LightSources *sources)
{
    FOR_EACH (source, sources->all)
        arrfree(source->directions);
    arrfree(sources->all);
    arrfree(sources->suns);
    arrfree(sources->brush_minimums);
    bvh_free(&sources->reaching);
}

static bool joins_group(const LightSource *source)
{
    return !source->scene_lamp->is_copy && source->bounces != NO_LAMP &&
           source->bounces != source->lamp;
}

void light_sources_share_groups(const LightSources *sources, Draft *draft)
{
    double *totals = ZEROS_FOR(draft->lamps, double); /* stored light, by lamp and by group */
    FOR_EACH (kin, draft->kins) {
        int sum = 0;
        for (int i = 0; i < kin->columns * kin->rows; i++)
            sum += draft->strengths[kin->first_strength + i];
        if (draft->lamps[kin->lamp].kind != LAMP_BOUNCE)
            totals[kin->lamp] += (double)sum * kin->gain * (kin->is_coarse ? NODE_STEP * 2 : 1);
    }
    FOR_EACH (source, sources->all)
        if (joins_group(source))
            totals[source->bounces] += totals[source->lamp] *= source->scene_lamp->bounce;
    FOR_EACH (source, sources->all) {
        if (!joins_group(source) || totals[source->lamp] == 0)
            continue;
        Lamp *lamp = &draft->lamps[source->lamp];
        lamp->bounce_lamp = (uint16_t)source->bounces;
        lamp->share = (uint16_t)lrint(SHARE_ONE * totals[source->lamp] / totals[source->bounces]);
    }
    free(totals);
}
