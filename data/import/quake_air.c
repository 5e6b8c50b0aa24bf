#include "data/import/quake_air.h"

#include <stdlib.h>

static double within(double value, double most)
{
    return fmin(fmax(value, 0), most);
}

/* `fog` is a density, and then perhaps red, green and blue from 0 to 1. */
SceneAir quake_air(const Entity *world)
{
    const char *fog = entity_text(world, *entity_text(world, "fog") ? "fog" : "_fog");
    double numbers[4] = {0, 0.3, 0.3, 0.3};
    for (int i = 0; i < 4; i++) {
        char *end;
        double number = strtod(fog, &end);
        numbers[i] = end == fog ? numbers[i] : number;
        fog = end;
    }
    return (SceneAir){
        within(numbers[0], FOG_LIMIT),
        point_make(within(numbers[1], 1), within(numbers[2], 1), within(numbers[3], 1)),
        within(entity_number(world, "_horizon", 0), 2 * LEVEL_EXTENT),
        within(entity_number(world, "_rain", 0), 100)};
}
