#include "data/level/daylight.h"

#include "data/base/assert.h"

enum { FULL_DAY = 180 }; /* minutes after sunrise, and before sunset */

/* Keyframes of the tints, by the minutes since sunrise or until sunset. The first and the last hold
 * beyond the ends of the table. */
static const struct {
    int16_t minutes;
    int16_t of[DAY_PART_COUNT][3];
} KEYFRAMES[] = {
    /*      sun          moon          sky           dome          glow */
    {-90, {{0, 0, 0}, {10, 17, 42}, {16, 22, 44}, {30, 38, 72}, {0, 0, 0}}},
    {-40, {{0, 0, 0}, {3, 5, 12}, {48, 44, 84}, {72, 66, 112}, {100, 36, 8}}},
    {0, {{0, 0, 0}, {0, 0, 0}, {160, 112, 128}, {176, 120, 136}, {230, 70, -30}}},
    {30, {{210, 96, 40}, {0, 0, 0}, {200, 148, 152}, {220, 160, 164}, {230, 90, -40}}},
    {80, {{256, 176, 104}, {0, 0, 0}, {226, 190, 190}, {240, 206, 200}, {130, 70, -10}}},
    {FULL_DAY, {{256, 256, 256}, {0, 0, 0}, {256, 256, 256}, {256, 256, 256}, {0, 0, 0}}},
};

enum { LAST = sizeof KEYFRAMES / sizeof *KEYFRAMES - 1 };

/* The hours since sunrise or until sunset, whichever is less. It is negative at night. */
static Fixed16 from_horizon(Fixed16 hours)
{
    return FIXED16(NOON_HOUR - DAWN_HOUR) - int_abs(hours - FIXED16(NOON_HOUR));
}

Daylight daylight_at(Fixed16 hours, int32_t start_hour)
{
    ASSERT(hours >= 0 && hours <= FIXED16(DAY_HOURS));
    Fixed16 minutes = 60 * from_horizon(hours);
    int32_t start = 60 * from_horizon(FIXED16(start_hour)) >> 16;
    if (minutes > 0 && start > 0 && start < FULL_DAY)
        minutes = int_min(minutes, FIXED16(start)) * (FULL_DAY / 60) / (start / 60);
    minutes = int_clamp(minutes, FIXED16(KEYFRAMES[0].minutes), FIXED16(FULL_DAY));

    int next = 1;
    while (next < LAST && FIXED16(KEYFRAMES[next].minutes) < minutes)
        next++;
    Fixed16 along = (minutes - FIXED16(KEYFRAMES[next - 1].minutes)) /
                    (KEYFRAMES[next].minutes - KEYFRAMES[next - 1].minutes);
    Daylight light = {.is_night = minutes < 0, .arc_hours = hours};
    if (light.is_night)
        light.arc_hours = (hours + FIXED16(DAY_HOURS / 2)) % FIXED16(DAY_HOURS);
    for (int part = 0; part < DAY_PART_COUNT; part++)
        for (int c = 0; c < 3; c++) {
            int32_t from = KEYFRAMES[next - 1].of[part][c], to = KEYFRAMES[next].of[part][c];
            light.of[part][c] = (int16_t)(from + ((to - from) * along >> 16));
        }
    return light;
}

/* The hourly suns on either side of the time share the light. The first and the last keep all of it
 * down to the horizon. */
int32_t daylight_lamp_factor(const Daylight *light, const Lamp *lamp, int channel)
{
    if (lamp->kind != LAMP_SUN && lamp->kind != LAMP_SKY)
        return COLOUR_ONE;
    if (!lamp->hour)
        return light->of[DAY_SKY][channel];
    Fixed16 hours = int_clamp(light->arc_hours, FIXED16(DAWN_HOUR + 1), FIXED16(DUSK_HOUR - 1));
    int32_t distance = int_abs((hours >> (16 - COLOUR_BITS)) - lamp->hour * COLOUR_ONE);
    int32_t share = int_max(COLOUR_ONE - distance, 0);
    return (light->of[light->is_night ? DAY_MOON : DAY_SUN][channel] * share + COLOUR_ONE / 2) /
           COLOUR_ONE;
}
