#include "data/import/quake/entities/spawn_points.h"

#include "data/import/scene/player_start.h"

/* An origin of zero is skipped, as editors give it to entities that have no position. */
void quake_add_flood_origin(Scene *scene, const Entity *entity)
{
    Point origin = entity_point(entity, "origin", point_make(0, 0, 0));
    if (point_length(origin) > 0 && scene_bounds_fit(&(Bounds){origin, origin}) &&
        entity_number(entity, "_nofill", 0) == 0)
        arrput(scene->flood_origins, origin);
}

Point quake_eye_at(const Entity *place, double *yaw)
{
    Point angles = entity_point(place, "angles", point_make(0, 0, 0));
    *yaw = fmod(fmod(entity_number(place, "angle", angles.y), 360) + 360, 360);
    return point_add(entity_point(place, "origin", point_make(0, 0, 0)),
                     point_make(0, 0, EYE_ABOVE_ORIGIN));
}

static const Entity *find_start(const Entity *entities)
{
    static const char *const CLASSES[] = {"info_player_start", "info_player_start2",
                                          "info_player_coop", "info_player_deathmatch",
                                          "testplayerstart"};
    for (size_t i = 0; i < sizeof CLASSES / sizeof *CLASSES; i++)
        FOR_EACH (entity, entities)
            if (entity_is(entity, "classname", CLASSES[i]))
                return entity;
    return NULL;
}

bool quake_set_start(Scene *scene, const Entity *entities, Report *report)
{
    const char *title = entity_text(&entities[0], "message");
    scene->title = *title ? entity_unescape(title, ' ') : NULL;
    if (entity_number(&entities[0], "gravity", 0) != 0)
        scene->gravity =
            entity_number_within(&entities[0], "gravity", 0, GRAVITY_LEAST, GRAVITY_MOST);
    const Entity *start = find_start(entities);
    if (!start) {
        scene->start = player_start_guess(scene);
        arrput(scene->flood_origins, scene->start);
        report_warning(report, scene->path, 0,
                       "there is no info_player_start; the start is at %.0f %.0f %.0f",
                       scene->start.x, scene->start.y, scene->start.z);
        return true;
    }
    FOR_EACH (other, entities)
        if (other != start && entity_is(other, "classname", "info_player_start"))
            report_warning(report, scene->path, other->line,
                           "only the first info_player_start is used");
    Point origin = entity_point(start, "origin", point_make(0, 0, 0));
    scene->start = quake_eye_at(start, &scene->start_yaw);
    if (point_length(origin) == 0)
        arrput(scene->flood_origins, origin);
    return scene_bounds_fit(&(Bounds){scene->start, scene->start}) ||
           report_error(report, "%s:%d: the start is past the limit of %d units from the origin",
                        scene->path, start->line, LEVEL_EXTENT);
}
