#include "data/import/quake/entities/path_lamps.h"

#include <string.h>

#include "data/import/quake/entities/entity_links.h"

enum { DEFAULT_SPEED = 100 };

/* The positions of a chain of targets, as a loop. A chain that does not return to its start is
 * walked there and back. */
static Point *follow_chain(const Entity *first)
{
    int loop_index;
    const Entity **corners = entity_chain(first, &loop_index);
    Point *path = NULL;
    FOR_EACH (each, corners) {
        arrput(path, entity_point(*each, "origin", (Point){0}));
        if (entity_is(*each, "classname", "path_corner") && entity_number(*each, "wait", 0) != 0)
            entity_warn(*each, "wait", "does not hold up a light_moving");
    }
    for (int i = COUNT(corners) - 2; loop_index != 0 && i > 0; i--)
        arrput(path, entity_point(corners[i], "origin", (Point){0}));
    arrfree(corners);
    return path;
}

int quake_add_path_lamp(Scene *scene, SceneLamp lamp, const Entity *entity, Report *report)
{
    const Entity *first = entity_target(entity);
    if (!*entity_text(entity, "target"))
        report_warning(report, scene->path, entity->line,
                       "a light_moving has no target, so it stands still");
    if (lamp.reach > PATH_LAMP_REACH_LIMIT)
        report_warning(report, scene->path, entity->line,
                       "a light_moving's reach is cut to the limit of %d units",
                       PATH_LAMP_REACH_LIMIT);
    ScenePathLamp path_lamp = {lamp, follow_chain(first ? first : entity),
                               entity_number_within(entity, "speed", DEFAULT_SPEED, 1, INT32_MAX),
                               entity_number(entity, "_cheap", 0) > 0};
    int corner_count = COUNT(path_lamp.path);
    Bounds bounds = bounds_empty();
    FOR_EACH (point, path_lamp.path)
        bounds_include(&bounds, *point);
    if (!scene_bounds_fit(&bounds)) {
        report_warning(report, scene->path, entity->line,
                       "this lamp's path goes more than %d units out, so it is left out",
                       LEVEL_EXTENT);
        arrfree(path_lamp.path);
        return corner_count;
    }
    const char *name = entity_text(entity, "targetname");
    path_lamp.lamp.name = *name ? strdup(name) : NULL;
    arrput(scene->path_lamps, path_lamp);
    return corner_count;
}
