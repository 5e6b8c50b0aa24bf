#include "data/import/quake_rovers.h"

#include <string.h>

enum { PATH_LIMIT = 1024, USUAL_SPEED = 100 };

static const Entity *target_of(const Entity *entity, const Entity *entities)
{
    const char *target = entity_text(entity, "target");
    FOR_EACH (other, entities)
        if (*target && strcmp(entity_text(other, "targetname"), target) == 0)
            return other;
    return NULL;
}

/* A chain that does not come round to its start is walked there and back. */
static Point *follow_chain(const Entity *first, const Entity *entities)
{
    const Entity **corners = NULL;
    const Entity *corner = first;
    for (bool is_new = true; corner && is_new && COUNT(corners) < PATH_LIMIT;) {
        arrput(corners, corner);
        corner = target_of(corner, entities);
        FOR_EACH (earlier, corners)
            is_new &= *earlier != corner;
    }
    Point *path = NULL;
    FOR_EACH (each, corners)
        arrput(path, entity_point(*each, "origin", (Point){0}));
    for (int i = COUNT(corners) - 2; corner != first && i > 0; i--)
        arrput(path, entity_point(corners[i], "origin", (Point){0}));
    arrfree(corners);
    return path;
}

void quake_add_rover(Scene *scene, SceneLamp lamp, const Entity *entity, const Entity *entities,
                     Report *report)
{
    const Entity *first = target_of(entity, entities);
    if (!first)
        report_warning(
            report, "%s:%d: this light_moving has no path_corner at its target, so it stands still",
            scene->path, entity->line);
    SceneRover rover = {lamp, follow_chain(first ? first : entity, entities),
                        fmax(entity_number(entity, "speed", USUAL_SPEED), 1),
                        entity_number(entity, "_cheap", 0) > 0};
    Bounds bounds = bounds_empty();
    FOR_EACH (point, rover.path)
        bounds_include(&bounds, *point);
    if (!scene_can_hold(&bounds)) {
        report_warning(report,
                       "%s:%d: this lamp's path goes more than %d units out, so it is left out",
                       scene->path, entity->line, LEVEL_EXTENT);
        arrfree(rover.path);
        return;
    }
    const char *name = entity_text(entity, "targetname");
    rover.lamp.name = *name ? strdup(name) : NULL;
    arrput(scene->rovers, rover);
}
