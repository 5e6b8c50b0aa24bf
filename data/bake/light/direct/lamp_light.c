#include "data/bake/light/direct/lamp_light.h"

#include "data/bake/light/direct/adaptive_sampler.h"

enum { POINT_RAY_STRIDE = 3 };

/* How much light, on the scale of LIGHT_PLAIN, may be lost or gained by interpolating between
 * shadow points in place of casting more rays. */
#define TOLERANCE 6.0F
#define FAINTEST_PART 0.25F /* below FAINTEST_LIGHT, since the copies of a lamp add up */

bool lamp_light_can_reach(const LightSource *source, const LightmapGrid *samples)
{
    if (source->directions)
        return true;
    if (!samples->bake_surface->sample_points &&
        linear_at(&samples->bake_surface->plane, source->position) <= 0)
        return false;
    double square = 0;
    for (int i = 0; i < 3; i++) {
        double below = samples->bounds.low.axis[i] - source->position.axis[i];
        double above = source->position.axis[i] - samples->bounds.high.axis[i];
        double gap = below > 0 ? below : above > 0 ? above : 0;
        square += gap * gap;
    }
    return square < source->range * source->range;
}

static float positive(float value)
{
    return value > 0 ? value : 0;
}

/* Attenuation: the share of a lamp's brightness that is left at `ratio` times its reach. */
static inline float attenuation(Falloff falloff, float ratio)
{
    switch (falloff) {
    case FALLOFF_LINEAR:
        return positive(1 - ratio);
    case FALLOFF_INVERSE:
        return 1 / ratio;
    case FALLOFF_SQUARE:
        return 1 / (ratio * ratio);
    case FALLOFF_GENTLE_SQUARE:
        return 1 / ((1 + ratio) * (1 + ratio));
    default:
        return 1;
    }
}

/* The edge of a spotlight's cone, in cosines of the angle from its aim. */
typedef struct SpotlightCone {
    Float3 aim;
    float middle, width;
    float blur; /* divided by distance, the least width at which the edge does not alias */
} SpotlightCone;

static SpotlightCone cone_of(const SceneLamp *lamp, const BakeSurface *bake_surface)
{
    if (lamp->cone <= 0 || lamp->bright_cone >= 360)
        return (SpotlightCone){.middle = -1, .width = 1};
    double outer = cos(lamp->cone * (M_PI / 360)), inner = cos(lamp->bright_cone * (M_PI / 360));
    double middle = (inner + outer) / 2, spacing = point_length(bake_surface->step[0]);
    return (SpotlightCone){float3_of(lamp->aim), (float)middle, (float)fmax(inner - outer, 1e-6),
                           (float)(1.5 * spacing * sqrt(1 - middle * middle))};
}

/* Sets each sample's light from a point lamp, with no shadows. It is inlined for each falloff, so
 * that each has a loop with no branch, which is vectorised. */
static inline __attribute__((always_inline)) void light_unshadowed(const LightSource *source,
                                                                   Falloff falloff,
                                                                   const LightmapGrid *samples,
                                                                   float *restrict values)
{
    const SceneLamp *lamp = source->scene_lamp;
    Float3 at = float3_of(source->position);
    SpotlightCone cone = cone_of(lamp, samples->bake_surface);
    float brightness = (float)fabs(lamp->brightness);
    float incidence = lamp->kind == LAMP_AMBIENT || samples->bake_surface->ignores_facing
                          ? 0
                          : (float)lamp->incidence;
    float per_unit = (float)(1 / fmax(lamp->reach, 1e-6));
    for (int i = 0; i < samples->count; i++) {
        float square = 1e-4F, facing = 0, aimed = 0;
        for (int axis = 0; axis < 3; axis++) {
            float direction = at.axis[axis] - samples->position[axis][i];
            square += direction * direction;
            facing += direction * samples->normal[axis][i];
            aimed -= direction * cone.aim.axis[axis];
        }
        float per_distance = 1 / sqrtf(square);
        float edge = cone.width + positive(cone.blur * per_distance - cone.width);
        float in_cone =
            1 - positive(1 - positive(0.5F + (aimed * per_distance - cone.middle) / edge));
        values[i] = brightness * attenuation(falloff, square * per_distance * per_unit) * in_cone *
                    (1 - incidence + incidence * positive(facing * per_distance));
    }
}

static void light_from_point(const LightSource *source, const LightmapGrid *samples,
                             RayBundle *bundle, float *values)
{
    const SceneLamp *lamp = source->scene_lamp;
    if (lamp->falloff == FALLOFF_LINEAR)
        light_unshadowed(source, FALLOFF_LINEAR, samples, values);
    else if (lamp->falloff == FALLOFF_SQUARE)
        light_unshadowed(source, FALLOFF_SQUARE, samples, values);
    else
        light_unshadowed(source, lamp->falloff, samples, values);

    bundle->kind = BUNDLE_TO_POINTS;
    Point points[SOFT_LAMP_RAYS];
    for (int i = 0, count = light_source_points(source, points); i < count; i++)
        ray_bundle_add(bundle, points[i], 1.0 / count);
}

/* Sets the unshadowed light from a sun or a sky, and fills `bundle` with its shadow rays. A wall
 * that the rays only graze still takes the share that does not follow Lambert's law. */
static void light_from_sky(const LightSource *source, const LightmapGrid *samples,
                           RayBundle *bundle, float *values)
{
    const SceneLamp *lamp = source->scene_lamp;
    Point sum = {0};
    double weight_sum = 0;
    bundle->kind = BUNDLE_TO_SKY;
    FOR_EACH (direction, source->directions) {
        double facing = point_dot(*direction, samples->bake_surface->plane.gradient);
        if (facing < -1e-5)
            continue;
        double weight = fmax(1 - lamp->incidence + lamp->incidence * facing, 1e-6);
        ray_bundle_add(bundle, point_scale(*direction, FAR_RAY_LENGTH), weight);
        weight_sum += weight;
        sum = point_add(sum, *direction);
    }
    for (int i = 0; i < bundle->count; i++)
        bundle->weights[i] /= (float)weight_sum;

    double each = fabs(lamp->brightness) / COUNT(source->directions);
    float even = (float)(each * bundle->count * (1 - lamp->incidence));
    Float3 slant = float3_of(point_scale(sum, each * lamp->incidence));
    for (int i = 0; i < samples->count; i++)
        values[i] = even + positive(slant.axis[0] * samples->normal[0][i] +
                                    slant.axis[1] * samples->normal[1][i] +
                                    slant.axis[2] * samples->normal[2][i]);
}

/* As light_from_sky(), for sample points. Their normals differ, so each ray is weighed by its angle
 * when it is cast. They are so many that only every POINT_RAY_STRIDE-th direction is used. */
static void light_points_from_sky(const LightSource *source, const LightmapGrid *samples,
                                  RayBundle *bundle, float *values)
{
    int count = (COUNT(source->directions) + POINT_RAY_STRIDE - 1) / POINT_RAY_STRIDE;
    bundle->kind = BUNDLE_TO_SKY;
    for (int i = 0; i < COUNT(source->directions); i += POINT_RAY_STRIDE)
        ray_bundle_add(bundle, point_scale(source->directions[i], FAR_RAY_LENGTH), 1.0 / count);
    for (int i = 0; i < samples->count; i++)
        values[i] = (float)fabs(source->scene_lamp->brightness);
}

/* The spacing of the first shadow points. The brighter each ray, the more it matters if a thin
 * shadow or shaft of light falls between them. */
static int stride_for(float light_per_ray)
{
    return light_per_ray > 4 * TOLERANCE ? 1 : light_per_ray > 1.5F * TOLERANCE ? 2 : 4;
}

bool lamp_light_cast(const LightSource *source, LightmapGrid *samples, const Occluders *occluders,
                     LampLight *light)
{
    RayBundle *bundle = &light->bundle;
    float *values = light->values;
    bundle->count = 0;
    bundle->incidence = source->directions ? (float)source->scene_lamp->incidence : 0;
    bundle->own_mover = samples->pose->own_mover;
    if (!source->directions)
        light_from_point(source, samples, bundle, values);
    else if (occluders->has_sky)
        (samples->bake_surface->sample_points ? light_points_from_sky
                                              : light_from_sky)(source, samples, bundle, values);
    if (bundle->count == 0)
        return false;

    float peak = 0;
    for (int i = 0; i < samples->count; i++)
        peak = greater(values[i], peak);
    if (peak <= (source->scene_lamp->is_copy ? FAINTEST_PART : FAINTEST_LIGHT))
        return false;
    light->rect = grid_rect_above(values, samples->columns, samples->rows, FAINTEST_PART);
    AdaptiveSampler sampler = {bundle, light->rect, stride_for(peak / (float)bundle->count),
                               .tolerance = TOLERANCE / peak};
    float scores[GRID_SAMPLE_LIMIT];
    if (!adaptive_sampler_run(&sampler, samples, occluders, scores))
        return false;
    FOR_EACH_IN_RECT (i, sampler.rect, samples->columns)
        values[i] *= scores[i];
    light->is_gated = sampler.is_gated;
    return true;
}
