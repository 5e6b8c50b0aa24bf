#include "data/world/sun.h"

#include "data/world/lamps.h"

#define DAY (DAY_HOURS * FIXED24_ONE)
_Static_assert(3 * DAY_HOURS <= INT32_MAX / FIXED24_ONE, "a sweep of two days fits, from any hour");

void sun_set(World *world, Fixed24 hours)
{
    const Level *level = world->level;
    hours = world->block.state->sun.hours = (hours % DAY + DAY) % DAY;
    world->daylight = daylight_at(fixed16_of_24(hours), (int32_t)level->header->hour);
    for (uint32_t i = 0; i < level->lamp_count; i++) {
        const Lamp *lamp = &level->lamps[i];
        if (lamp->kind != LAMP_SUN && lamp->kind != LAMP_SKY)
            continue;
        LampColour daylight;
        for (int c = 0; c < 3; c++)
            daylight.channel[c] = daylight_lamp_factor(&world->daylight, lamp, c);
        lamps_set_daylight(world, i, daylight);
    }
}

void sun_tick(World *world)
{
    SunState *sun = &world->block.state->sun;
    Fixed24 change = sun->pace;
    if (sun->sweep_ticks) {
        change = sun->sweep / sun->sweep_ticks--;
        sun->sweep -= change;
    }
    if (change)
        sun_set(world, sun->hours + change);
}

static Vector toward_sun_of(const Level *level, int32_t hour)
{
    for (uint32_t i = 0; i < level->lamp_count; i++)
        if (level->lamps[i].hour == hour)
            return level->lamps[i].position;
    return (Vector){0};
}

/* The level stores a sun for each hour after dawn. The direction at dawn itself follows from those
 * of 8:00 and 16:00, which are 30 degrees from the two ends of the arc. */
void sun_start(World *world)
{
    const Level *level = world->level;
    const Fixed30 half_secant = fixed_divide(FIXED30_ONE / 2, fixed_cosine(FIXED16(30)), 30);
    world->sun_at_noon = toward_sun_of(level, NOON_HOUR);
    world->sun_at_dawn =
        vector_subtract(vector_scale(toward_sun_of(level, DAWN_HOUR + 2), half_secant, 30),
                        vector_scale(toward_sun_of(level, DUSK_HOUR - 2), half_secant, 30));
    sun_set(world, (Fixed24)level->header->hour * FIXED24_ONE);
}

Vector sun_direction(const World *world)
{
    enum { DEGREES_AN_HOUR = 180 / (DUSK_HOUR - DAWN_HOUR) };
    if (!world->sun_at_noon.z)
        return (Vector){0};
    Fixed16 angle =
        (fixed16_of_24(world->block.state->sun.hours) - FIXED16(DAWN_HOUR)) * DEGREES_AN_HOUR;
    return vector_add(vector_scale(world->sun_at_dawn, fixed_cosine(angle), 30),
                      vector_scale(world->sun_at_noon, fixed_sine(angle), 30));
}
