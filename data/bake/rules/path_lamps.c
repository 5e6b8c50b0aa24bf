/* The stage that stores path lamps, which the manual calls travelling lamps, with the time at which
 * each reaches its waypoints. */
#include "data/bake/common/stages.h"

static void add_path_lamp(Draft *draft, const ScenePathLamp *given)
{
    const SceneLamp *lamp = &given->lamp;
    Vector colour = point_fixed(point_scale(lamp->colour, COLOUR_ONE), 0);
    PathLamp path_lamp = {
        .name = draft_add_name(draft, lamp->name),
        .first_waypoint = COUNT(draft->waypoints),
        .waypoint_count = COUNT(given->path),
        .reach = (Fixed16)lrint(fmin(lamp->reach, PATH_LAMP_REACH_LIMIT) * FIXED16_ONE),
        .colour = {colour.x, colour.y, colour.z},
        .brightness = (int16_t)fmin(fmax(lamp->brightness, -EXPOSURE_SIZE), EXPOSURE_SIZE),
        .style = lamp->style,
        .starts_off = lamp->starts_off,
        .flare = lamp->flare,
        .is_cheap = given->is_cheap};
    double time = 0;
    for (int i = 0; i < COUNT(given->path); i++) {
        arrput(draft->waypoints, ((Waypoint){point_fixed(given->path[i], 16), (uint32_t)time}));
        Point leg = point_subtract(given->path[(i + 1) % COUNT(given->path)], given->path[i]);
        time = fmin(time + 1000 * point_length(leg) / given->speed, 1e9);
    }
    path_lamp.lap = (uint32_t)time + 1;
    arrput(draft->path_lamps, path_lamp);
}

void bake_path_lamps(Draft *draft, const Scene *scene, Report *report)
{
    FOR_EACH (path_lamp, scene->path_lamps) {
        add_path_lamp(draft, path_lamp);
        if (fabs(path_lamp->lamp.brightness) > EXPOSURE_SIZE)
            report_warning(report, scene->path, path_lamp->lamp.line,
                           "a travelling lamp's brightness is cut to the limit of %d",
                           EXPOSURE_SIZE);
    }
}
