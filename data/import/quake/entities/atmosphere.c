#include "data/import/quake/entities/atmosphere.h"

/* `fog` is a density, and then perhaps red, green and blue from 0 to 1. */
SceneAtmosphere quake_atmosphere(const Entity *world)
{
    const char *key = entity_either(world, "fog", "_fog");
    double fog[4] = {0, 0.3, 0.3, 0.3};
    if (!entity_numbers(world, key, fog, 4))
        entity_numbers(world, key, fog, 1);
    SceneAtmosphere atmosphere = {
        .fog = entity_clamp(world, key, fog[0], 0, FOG_LIMIT),
        .horizon = entity_number_within(world, "_horizon", 0, 0, 2 * LEVEL_EXTENT),
        .rain = entity_number_within(world, "_rain", 0, 0, 100)};
    for (int i = 0; i < 3; i++)
        atmosphere.fog_colour.axis[i] = entity_clamp(world, key, fog[1 + i], 0, 1);
    return atmosphere;
}
