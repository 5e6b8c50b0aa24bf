#include "data/bake/light/direct/lamp_light.h"

#include "data/bake/light/direct/adaptive_sampler.h"

enum { SPOT_STRIDE = 3 };

/* Light that may be lost or gained by blending between probes, in place of casting more rays. */
#define TOLERANCE 6.0F
#define FAINTEST_PART 0.25F /* fainter than a whole layer may be, since copies add up */

bool shine_can_reach(const Source *source, const Samples *samples)
{
    if (source->ways)
        return true;
    if (!samples->sheet->spots && linear_at(&samples->sheet->plane, source->position) <= 0)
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

/* `ratio` is the distance over the lamp's reach. */
static inline float left_after(Falloff falloff, float ratio)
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

/* A spot's edge, in cosines of the angle from its aim. */
typedef struct Cone {
    Float3 aim;
    float middle, width;
    float blur; /* over a distance, the least width at which the edge shows no stairs */
} Cone;

static Cone cone_of(const SceneLamp *lamp, const Sheet *sheet)
{
    if (lamp->cone <= 0 || lamp->bright_cone >= 360)
        return (Cone){.middle = -1, .width = 1};
    double outer = cos(lamp->cone * (M_PI / 360)), inner = cos(lamp->bright_cone * (M_PI / 360));
    double middle = (inner + outer) / 2, spacing = point_length(sheet->step[0]);
    return (Cone){float3_of(lamp->aim), (float)middle, (float)fmax(inner - outer, 1e-6),
                  (float)(1.5 * spacing * sqrt(1 - middle * middle))};
}

/* It is inlined for each falloff, so that each has a loop with no branch, which is vectorised. */
static inline __attribute__((always_inline)) void shine_unshadowed(const Source *source,
                                                                   Falloff falloff,
                                                                   const Samples *samples,
                                                                   float *restrict values)
{
    const SceneLamp *lamp = source->given;
    Float3 at = float3_of(source->position);
    Cone cone = cone_of(lamp, samples->sheet);
    float brightness = (float)fabs(lamp->brightness);
    float incidence =
        lamp->kind == LAMP_AMBIENT || samples->sheet->ignores_facing ? 0 : (float)lamp->incidence;
    float per_unit = (float)(1 / fmax(lamp->reach, 1e-6));
    for (int i = 0; i < samples->count; i++) {
        float square = 1e-4F, facing = 0, aimed = 0;
        for (int axis = 0; axis < 3; axis++) {
            float way = at.axis[axis] - samples->position[axis][i];
            square += way * way;
            facing += way * samples->normal[axis][i];
            aimed -= way * cone.aim.axis[axis];
        }
        float per_distance = 1 / sqrtf(square);
        float edge = cone.width + positive(cone.blur * per_distance - cone.width);
        float spot = 1 - positive(1 - positive(0.5F + (aimed * per_distance - cone.middle) / edge));
        values[i] = brightness * left_after(falloff, square * per_distance * per_unit) * spot *
                    (1 - incidence + incidence * positive(facing * per_distance));
    }
}

static void shine_point(const Source *source, const Samples *samples, Fan *fan, float *values)
{
    const SceneLamp *lamp = source->given;
    if (lamp->falloff == FALLOFF_LINEAR)
        shine_unshadowed(source, FALLOFF_LINEAR, samples, values);
    else if (lamp->falloff == FALLOFF_SQUARE)
        shine_unshadowed(source, FALLOFF_SQUARE, samples, values);
    else
        shine_unshadowed(source, lamp->falloff, samples, values);

    fan->kind = FAN_TO_POINTS;
    Point points[SOFT_LAMP_RAYS];
    for (int i = 0, count = source_points(source, points); i < count; i++)
        fan_add(fan, points[i], 1.0 / count);
}

/* A sun or a sky. A wall that its rays only graze still takes what does not depend on incidence. */
static void shine_distant(const Source *source, const Samples *samples, Fan *fan, float *values)
{
    const SceneLamp *lamp = source->given;
    Point sum = {0};
    double weight_sum = 0;
    fan->kind = FAN_TO_SKY;
    FOR_EACH (way, source->ways) {
        double facing = point_dot(*way, samples->sheet->plane.gradient);
        if (facing < -1e-5)
            continue;
        double weight = fmax(1 - lamp->incidence + lamp->incidence * facing, 1e-6);
        fan_add(fan, point_scale(*way, FAN_FAR), weight);
        weight_sum += weight;
        sum = point_add(sum, *way);
    }
    for (int i = 0; i < fan->count; i++)
        fan->weights[i] /= (float)weight_sum;

    double each = fabs(lamp->brightness) / COUNT(source->ways);
    float even = (float)(each * fan->count * (1 - lamp->incidence));
    Float3 slant = float3_of(point_scale(sum, each * lamp->incidence));
    for (int i = 0; i < samples->count; i++)
        values[i] = even + positive(slant.axis[0] * samples->normal[0][i] +
                                    slant.axis[1] * samples->normal[1][i] +
                                    slant.axis[2] * samples->normal[2][i]);
}

/* Spots face every way, so it is the survey that weighs each ray. There are so many that a sky has
 * only some of its ways. */
static void shine_distant_on_spots(const Source *source, const Samples *samples, Fan *fan,
                                   float *values)
{
    int count = (COUNT(source->ways) + SPOT_STRIDE - 1) / SPOT_STRIDE;
    fan->kind = FAN_TO_SKY;
    for (int i = 0; i < COUNT(source->ways); i += SPOT_STRIDE)
        fan_add(fan, point_scale(source->ways[i], FAN_FAR), 1.0 / count);
    for (int i = 0; i < samples->count; i++)
        values[i] = (float)fabs(source->given->brightness);
}

/* The brighter each ray, the more a thin shadow or beam would be missed. */
static int stride_for(float light_a_ray)
{
    return light_a_ray > 4 * TOLERANCE ? 1 : light_a_ray > 1.5F * TOLERANCE ? 2 : 4;
}

bool shine_cast(const Source *source, Samples *samples, const Obstacles *obstacles,
                Shining *shining)
{
    Fan *fan = &shining->fan;
    float *values = shining->values;
    fan->count = 0;
    fan->incidence = source->ways ? (float)source->given->incidence : 0;
    fan->hold = samples->berth->hold;
    if (!source->ways)
        shine_point(source, samples, fan, values);
    else if (obstacles->has_sky)
        (samples->sheet->spots ? shine_distant_on_spots : shine_distant)(source, samples, fan,
                                                                         values);
    if (fan->count == 0)
        return false;

    float peak = 0;
    for (int i = 0; i < samples->count; i++)
        peak = greater(values[i], peak);
    if (peak <= (source->given->is_copy ? FAINTEST_PART : LAYER_FAINTEST))
        return false;
    shining->patch = patch_above(values, samples->columns, samples->rows, FAINTEST_PART);
    Survey survey = {fan, shining->patch, stride_for(peak / (float)fan->count),
                     .tolerance = TOLERANCE / peak};
    float scores[SAMPLE_LIMIT];
    if (!survey_run(&survey, samples, obstacles, scores))
        return false;
    FOR_EACH_IN_PATCH (i, survey.patch, samples->columns)
        values[i] *= scores[i];
    shining->is_gated = survey.is_gated;
    return true;
}
