/* Exporters disagree a thousandfold about the unit of brightness. So the strongest lamp of each
 * kind gets a standard brightness, and the rest keep their proportion to it. */
#include "data/import/model/lamps.h"

#include <string.h>

enum { SUN_BRIGHTNESS = 260, LAMP_BRIGHTNESS = 520, LAMP_REACH = 256 };

static Point point_from(struct aiVector3D vector)
{
    return point_make(vector.x, vector.y, vector.z);
}

static double strength_of(const struct aiLight *light)
{
    struct aiColor3D colour = light->mColorDiffuse;
    double strength = fmaxf(colour.r, fmaxf(colour.g, colour.b));
    return isfinite(strength) && light->mType != aiLightSource_AMBIENT ? strength : 0;
}

static bool is_sun(const struct aiLight *light)
{
    return light->mType == aiLightSource_DIRECTIONAL;
}

static SceneLamp moved(SceneLamp lamp, const Affine *affine)
{
    Point position = affine_point(affine, lamp.position);
    Point ahead = affine_point(affine, point_add(lamp.position, lamp.aim));
    lamp.aim = point_unit(point_subtract(ahead, position));
    lamp.position = position;
    return lamp;
}

static SceneLamp lamp_of(const struct aiScene *file, const struct aiLight *light)
{
    double own = strength_of(light), strongest = own;
    for (unsigned i = 0; i < file->mNumLights; i++)
        if (is_sun(file->mLights[i]) == is_sun(light))
            strongest = fmax(strongest, strength_of(file->mLights[i]));
    struct aiColor3D colour = light->mColorDiffuse;
    SceneLamp lamp = {.name = strdup(light->mName.data),
                      .kind = is_sun(light) ? LAMP_SUN : LAMP_POINT,
                      .position = point_from(light->mPosition),
                      .colour = {{sqrt(fmax(colour.r / own, 0)), sqrt(fmax(colour.g / own, 0)),
                                  sqrt(fmax(colour.b / own, 0))}},
                      .brightness =
                          is_sun(light) ? SUN_BRIGHTNESS * own / strongest : LAMP_BRIGHTNESS,
                      .falloff = is_sun(light) ? FALLOFF_NONE : FALLOFF_GENTLE_SQUARE,
                      .reach = LAMP_REACH * sqrt(own / strongest),
                      .aim = point_from(light->mDirection),
                      .incidence = 0.8,
                      .bounce = 1};
    if (light->mType == aiLightSource_SPOT) { /* glTF gives half-angles */
        lamp.cone = fmin(fmax(light->mAngleOuterCone * (360 / M_PI), 1), 360);
        lamp.bright_cone = fmin(fmax(light->mAngleInnerCone * (360 / M_PI), 0), lamp.cone);
    }
    return lamp;
}

void model_lamps_read(Model *model, const struct aiScene *file, const char *name,
                      const Affine *transform)
{
    for (unsigned i = 0; i < file->mNumLights; i++) {
        const struct aiLight *light = file->mLights[i];
        if (strcmp(light->mName.data, name) == 0 && strength_of(light) > 0) {
            arrput(model->lamps, moved(lamp_of(file, light), transform));
            return;
        }
    }
}

void model_add_lamps(const Model *model, const Affine *affine, Scene *scene, Report *report)
{
    FOR_EACH (given, model->lamps) {
        SceneLamp lamp = moved(*given, affine);
        bool is_placed = lamp.kind == LAMP_SUN
                             ? point_length(lamp.aim) > 0
                             : scene_bounds_fit(&(Bounds){lamp.position, lamp.position});
        if (!is_placed) {
            report_warning(report, scene->path, 0,
                           "the lamp \"%s\" lies outside the level or has no aim, and is left out",
                           lamp.name);
        } else if (COUNT(scene->lamps) >= SCENE_LAMP_LIMIT) {
            report_warning(report, scene->path, 0,
                           "a model's lamp is left out, past the limit of %d lamps",
                           SCENE_LAMP_LIMIT);
        } else {
            lamp.name = strdup(lamp.name);
            arrput(scene->lamps, lamp);
        }
    }
}
