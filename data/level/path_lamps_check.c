#include "data/level/level_check.h"

static bool rover_is_sound(const Level *level, const Rover *rover)
{
    if (rover->name >= level->names_size || rover->waypoint_count == 0 || rover->lap > INT32_MAX ||
        !check_range(rover->first_waypoint, rover->waypoint_count, level->waypoint_count) ||
        rover->reach < 0 || rover->reach > FIXED16(ROVER_REACH_LIMIT))
        return false;
    const Waypoint *path = &level->waypoints[rover->first_waypoint];
    for (uint32_t i = 0; i < rover->waypoint_count; i++)
        if (!check_position(path[i].position) || path[i].time >= rover->lap ||
            (i ? path[i].time < path[i - 1].time : path[i].time != 0))
            return false;
    return int_abs(rover->colour[0]) + int_abs(rover->colour[1]) + int_abs(rover->colour[2]) <=
           3 * COLOUR_ONE;
}

const char *rovers_check(const Level *level)
{
    for (uint32_t i = 0; i < level->rover_count; i++)
        if (!rover_is_sound(level, &level->rovers[i]))
            return "a travelling lamp is out of range";
    return NULL;
}
