/* Validates the stops of a level's tour. */
#include "data/level/level_check.h"

static bool stop_is_sound(const Level *level, const Stop *stop)
{
    return check_pose(stop->pose) && stop->pose.yaw >= 0 && stop->pose.yaw <= FIXED16(360) &&
           stop->speed >= FIXED16(STOP_SPEED_LEAST) && stop->speed <= FIXED16(STOP_SPEED_MOST) &&
           stop->wait >= 0 && stop->caption < level->names_size &&
           stop->command < level->names_size;
}

const char *stops_check(const Level *level)
{
    for (uint32_t i = 0; i < level->stop_count; i++)
        if (!stop_is_sound(level, &level->stops[i]))
            return "a stop of the tour is out of range";
    return NULL;
}
