#include "data/import/quake/entities/tour.h"

#include <string.h>

#include "data/import/quake/entities/entity_links.h"
#include "data/import/quake/entities/movers.h"
#include "data/import/quake/entities/spawn_points.h"

static bool is_stop(const Entity *entity)
{
    return entity_is(entity, "classname", "info_tour");
}

static SceneStop stop_of(const Entity *entity)
{
    double speed = quake_setting(entity, "speed", STOP_SPEED_USUAL);
    SceneStop stop = {
        .speed = entity_clamp(entity, "speed", speed, STOP_SPEED_LEAST, STOP_SPEED_MOST),
        .wait = entity_number_within(entity, "wait", 0, 0, INT16_MAX),
        .caption = entity_unescape(entity_text(entity, "message"), '\n'),
        .command = strdup(entity_text(entity, "command")),
        .looks_ahead = !*entity_text(entity, "mangle") && !*entity_text(entity, "angle") &&
                       !*entity_text(entity, "angles")};
    stop.eye = quake_eye_at(entity, &stop.yaw);
    Point mangle = entity_point(entity, "mangle", point_make(stop.yaw, 0, 0));
    stop.yaw = mangle.x;
    stop.pitch = entity_clamp(entity, "mangle", mangle.y, -90, 90);
    return stop;
}

static bool add_chain(Scene *scene, const Entity *stops, Report *report)
{
    int loop_index;
    const Entity **chain = entity_chain(stops, &loop_index);
    const Entity *last = NULL;
    bool fits = true;
    for (int i = 0; i < COUNT(chain) && fits; i++) {
        last = chain[i];
        SceneStop stop = stop_of(last);
        stop.is_cut_to = i == 0 && loop_index != 0;
        arrput(scene->stops, stop);
        fits = scene_bounds_fit(&(Bounds){stop.eye, stop.eye});
    }
    arrfree(chain);
    if (!fits)
        return report_error(report, "%s:%d: the stop is past the limit of %d units from the origin",
                            scene->path, last->line, LEVEL_EXTENT);
    if (last && loop_index != 0 &&
        (*entity_text(last, "target") || COUNT(scene->stops) < COUNT(stops)))
        report_warning(report, scene->path, last->line,
                       "the tour ends here, after %d of %d stops; aim this one's target at "
                       "a new stop or at the first",
                       COUNT(scene->stops), COUNT(stops));
    return true;
}

bool quake_tour_import(Scene *scene, const Entity *entities, Report *report)
{
    Entity *stops = NULL;
    FOR_EACH (entity, entities)
        if (is_stop(entity))
            arrput(stops, *entity);
    entities_link(stops);
    bool added = add_chain(scene, stops, report);
    arrfree(stops);
    return added;
}
