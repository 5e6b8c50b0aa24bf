#include "data/import/scene/scene.h"

#include <stdlib.h>

void scene_free(Scene *scene)
{
    FOR_EACH (texture, scene->textures) {
        free(texture->name);
        free(texture->texels);
    }
    FOR_EACH (brush, scene->brushes)
        scene_brush_free(brush);
    FOR_EACH (mover, scene->movers) {
        free(mover->name);
        arrfree(mover->path_points);
    }
    FOR_EACH (trigger, scene->triggers)
        scene_trigger_free(trigger);
    arrfree(scene->triggers);
    FOR_EACH (stop, scene->stops) {
        free(stop->caption);
        free(stop->command);
    }
    arrfree(scene->stops);
    FOR_EACH (entity, scene->entities)
        scene_entity_free(entity);
    arrfree(scene->entities);
    FOR_EACH (lamp, scene->lamps)
        free(lamp->name);
    FOR_EACH (path_lamp, scene->path_lamps) {
        free(path_lamp->lamp.name);
        arrfree(path_lamp->path);
    }
    FOR_EACH (divider, scene->dividers)
        polygon_free(&divider->polygon);
    arrfree(scene->dividers);
    arrfree(scene->path_lamps);
    FOR_EACH (master, scene->masters)
        master_free(master);
    FOR_EACH (instance, scene->instances)
        free(instance->name);
    arrfree(scene->masters);
    arrfree(scene->instances);
    arrfree(scene->textures);
    arrfree(scene->brushes);
    arrfree(scene->movers);
    arrfree(scene->lamps);
    arrfree(scene->stored_lightmaps);
    arrfree(scene->stored_samples);
    arrfree(scene->flood_origins);
    free(scene->path);
    free(scene->title);
    *scene = (Scene){0};
}

void scene_brush_free(SceneBrush *brush)
{
    FOR_EACH (side, brush->sides)
        polygon_free(&side->polygon);
    arrfree(brush->sides);
}

bool scene_brush_contains(const SceneBrush *brush, Point point)
{
    if (!bounds_near(&brush->bounds, &(Bounds){point, point}, 0))
        return false;
    FOR_EACH (side, brush->sides)
        if (linear_at(&side->plane, point) > POLYGON_EPSILON)
            return false;
    return true;
}

/* A mover's offset at a path point. Point -1 is the start, and the one after the last is the
 * end. */
static Point offset_at_path_point(const SceneMover *mover, int path_point)
{
    return path_point < 0                           ? (Point){0}
           : path_point < COUNT(mover->path_points) ? mover->path_points[path_point].offset
                                                    : mover->travel;
}

static Point segment_to_path_point(const SceneMover *mover, int path_point)
{
    return point_subtract(offset_at_path_point(mover, path_point),
                          offset_at_path_point(mover, path_point - 1));
}

double scene_mover_distance(const SceneMover *mover, int path_point)
{
    double distance = 0;
    for (int i = 0; i <= path_point; i++)
        distance += point_length(segment_to_path_point(mover, i));
    return distance;
}

Point scene_mover_offset(const SceneMover *mover, double mover_position)
{
    if (!mover->path_points)
        return point_scale(mover->travel, mover_position);
    double left = mover_position * scene_mover_distance(mover, COUNT(mover->path_points));
    for (int i = 0; i <= COUNT(mover->path_points); i++) {
        Point segment = segment_to_path_point(mover, i);
        if (left < point_length(segment))
            return point_along(offset_at_path_point(mover, i - 1), point_unit(segment), left);
        left -= point_length(segment);
    }
    return mover->travel;
}

Bounds scene_mover_swept_bounds(const SceneMover *mover, Bounds bounds)
{
    Bounds swept = bounds;
    for (int i = 0; i <= COUNT(mover->path_points); i++) {
        bounds_include(&swept, point_add(bounds.low, offset_at_path_point(mover, i)));
        bounds_include(&swept, point_add(bounds.high, offset_at_path_point(mover, i)));
    }
    return swept;
}

void scene_add_orbit(Scene *scene, const Bounds *bounds)
{
    enum { STOP_COUNT = 48, LAP_SECONDS = 30 };
    Point middle = bounds_middle(bounds), direction = point_subtract(scene->start, middle);
    double radius = hypot(direction.x, direction.y);
    for (int i = 0; i < STOP_COUNT; i++) {
        double angle = atan2(direction.y, direction.x) + 2 * M_PI * i / STOP_COUNT;
        Point eye =
            point_add(middle, point_make(radius * cos(angle), radius * sin(angle), direction.z));
        SceneStop stop = {point_clamp(eye, LEVEL_EXTENT), angle * 180 / M_PI + 180,
                          -atan2(direction.z, radius) * 180 / M_PI,
                          .speed = 2 * M_PI * radius / LAP_SECONDS};
        arrput(scene->stops, stop);
    }
}

bool scene_bounds_fit(const Bounds *bounds)
{
    for (int i = 0; i < 3; i++)
        if (!(bounds->low.axis[i] >= -LEVEL_EXTENT && bounds->high.axis[i] <= LEVEL_EXTENT))
            return false;
    return true;
}

static const SceneInstance *parent_of(const Scene *scene, const SceneInstance *instance)
{
    return instance->parent == NO_PARENT ? NULL : &scene->instances[instance->parent];
}

bool scene_instance_turns(const Scene *scene, const SceneInstance *instance)
{
    while (instance && instance->spin == 0 && !instance->faces_eye)
        instance = parent_of(scene, instance);
    return instance;
}

static const SceneMover *mover_of(const Scene *scene, const SceneInstance *instance)
{
    static const SceneMover NONE = {0};
    return instance->mover == NO_MOVER ? &NONE : &scene->movers[instance->mover];
}

bool scene_instance_is_still(const Scene *scene, const SceneInstance *instance)
{
    const SceneMover *mover = mover_of(scene, instance);
    return !scene_instance_turns(scene, instance) &&
           scene_mover_distance(mover, COUNT(mover->path_points)) == 0;
}

/* A SHADING_DISTANCE instance ignores its normals, and so would only shadow itself. */
bool scene_instance_casts_shadow(const Scene *scene, const SceneInstance *instance)
{
    return scene_instance_is_still(scene, instance) && !instance->casts_no_shadow &&
           shading_takes_light(instance->shading_mode) &&
           instance->shading_mode != SHADING_DISTANCE;
}

Bounds scene_instance_bounds(const Scene *scene, const SceneInstance *instance)
{
    Bounds bounds = scene->masters[instance->master].bounds;
    Affine to_world = instance->transform;
    for (; instance; instance = parent_of(scene, instance)) {
        if (instance->spin == 0 && !instance->faces_eye)
            continue;
        Affine to_own = affine_then(to_world, affine_inverse(&instance->transform));
        bounds = affine_bounds(&to_own, &bounds);
        double radius =
            hypot(fmax(-bounds.low.x, bounds.high.x), fmax(-bounds.low.y, bounds.high.y));
        bounds = (Bounds){{{-radius, -radius, bounds.low.z}}, {{radius, radius, bounds.high.z}}};
        to_world = instance->transform;
    }
    return affine_bounds(&to_world, &bounds);
}

Bounds scene_instance_swept_bounds(const Scene *scene, const SceneInstance *instance)
{
    const SceneMover *mover = mover_of(scene, instance);
    Bounds at_start = scene_instance_bounds(scene, instance), swept = at_start;
    for (int path_point = 0; path_point <= COUNT(mover->path_points); path_point++) {
        Bounds there = bounds_move(at_start, offset_at_path_point(mover, path_point));
        bounds_join(&swept, &there);
    }
    return swept;
}
