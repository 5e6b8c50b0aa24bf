#include "data/import/quake_rovers.h"

#include <string.h>

enum { USUAL_SPEED = 100 };

/* A chain that does not come round to its start is walked there and back. */
static Point *follow_chain(const Entity *first, const Entity *entities)
{
    int rejoins;
    const Entity **corners = entity_chain(first, entities, &rejoins);
    Point *path = NULL;
    FOR_EACH (each, corners)
        arrput(path, entity_point(*each, "origin", (Point){0}));
    for (int i = COUNT(corners) - 2; rejoins != 0 && i > 0; i--)
        arrput(path, entity_point(corners[i], "origin", (Point){0}));
    arrfree(corners);
    return path;
}

void quake_add_rover(Scene *scene, SceneLamp lamp, const Entity *entity, const Entity *entities,
                     Report *report)
{
    const Entity *first = entity_target(entity, entities);
    if (!first)
        report_warning(report, scene->path, entity->line,
                       "this light_moving has no path_corner at its target, so it stands still");
    SceneRover rover = {lamp, follow_chain(first ? first : entity, entities),
                        fmax(entity_number(entity, "speed", USUAL_SPEED), 1),
                        entity_number(entity, "_cheap", 0) > 0};
    Bounds bounds = bounds_empty();
    FOR_EACH (point, rover.path)
        bounds_include(&bounds, *point);
    if (!scene_can_hold(&bounds)) {
        report_warning(report, scene->path, entity->line,
                       "this lamp's path goes more than %d units out, so it is left out",
                       LEVEL_EXTENT);
        arrfree(rover.path);
        return;
    }
    const char *name = entity_text(entity, "targetname");
    rover.lamp.name = *name ? strdup(name) : NULL;
    arrput(scene->rovers, rover);
}
