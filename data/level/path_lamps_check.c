/* Validates a level's path lamps. */
#include "data/level/level_check.h"

static bool path_lamp_is_sound(const Level *level, const PathLamp *path_lamp)
{
    if (path_lamp->name >= level->names_size || path_lamp->waypoint_count == 0 ||
        path_lamp->lap > INT32_MAX ||
        !check_range(path_lamp->first_waypoint, path_lamp->waypoint_count, level->waypoint_count) ||
        path_lamp->reach < 0 || path_lamp->reach > FIXED16(PATH_LAMP_REACH_LIMIT))
        return false;
    const Waypoint *path = &level->waypoints[path_lamp->first_waypoint];
    for (uint32_t i = 0; i < path_lamp->waypoint_count; i++)
        if (!check_position(path[i].position) || path[i].time >= path_lamp->lap ||
            (i ? path[i].time < path[i - 1].time : path[i].time != 0))
            return false;
    return int_abs(path_lamp->colour[0]) + int_abs(path_lamp->colour[1]) +
               int_abs(path_lamp->colour[2]) <=
           3 * COLOUR_ONE;
}

const char *path_lamps_check(const Level *level)
{
    for (uint32_t i = 0; i < level->path_lamp_count; i++)
        if (!path_lamp_is_sound(level, &level->path_lamps[i]))
            return "a path lamp is out of range";
    return NULL;
}
