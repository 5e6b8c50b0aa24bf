#include "data/level/daylight.h"

enum { FULL_DAY = 180 }; /* minutes from the horizon */

/* By the minutes since sunrise or until sunset. The first and the last hold beyond themselves. */
static const struct {
    int16_t minutes;
    Daylight light;
} MOMENTS[] = {
    /*      sun          moon          sky           dome          glow */
    {-90, {{{0, 0, 0}, {9, 15, 36}, {16, 22, 44}, {30, 38, 72}, {0, 0, 0}}}},
    {-40, {{{0, 0, 0}, {3, 5, 12}, {48, 44, 84}, {72, 66, 112}, {100, 36, 8}}}},
    {0, {{{0, 0, 0}, {0, 0, 0}, {140, 92, 116}, {150, 112, 136}, {230, 70, -30}}}},
    {30, {{{200, 70, 24}, {0, 0, 0}, {190, 130, 140}, {204, 150, 156}, {230, 90, -40}}}},
    {80, {{{256, 160, 84}, {0, 0, 0}, {226, 190, 190}, {240, 206, 200}, {130, 70, -10}}}},
    {FULL_DAY, {{{256, 256, 256}, {0, 0, 0}, {256, 256, 256}, {256, 256, 256}, {0, 0, 0}}}},
};

enum { LAST = sizeof MOMENTS / sizeof *MOMENTS - 1 };

static Fixed16 from_horizon(Fixed16 hours)
{
    return FIXED16(NOON_HOUR - DAWN_HOUR) - int_abs(hours - FIXED16(NOON_HOUR));
}

Daylight daylight_at(Fixed16 hours, int32_t start_hour)
{
    Fixed16 minutes = 60 * from_horizon(hours);
    int32_t start = 60 * from_horizon(FIXED16(start_hour)) >> 16;
    if (minutes > 0 && start > 0 && start < FULL_DAY)
        minutes = int_min(minutes, FIXED16(start)) * (FULL_DAY / 60) / (start / 60);
    minutes = int_clamp(minutes, FIXED16(MOMENTS[0].minutes), FIXED16(FULL_DAY));

    int next = 1;
    while (next < LAST && FIXED16(MOMENTS[next].minutes) < minutes)
        next++;
    Fixed16 along = (minutes - FIXED16(MOMENTS[next - 1].minutes)) /
                    (MOMENTS[next].minutes - MOMENTS[next - 1].minutes);
    Daylight light = MOMENTS[next - 1].light;
    for (int part = 0; part < DAY_PART_COUNT; part++)
        for (int c = 0; c < 3; c++) {
            int32_t rise = MOMENTS[next].light.of[part][c] - light.of[part][c];
            light.of[part][c] = (int16_t)(light.of[part][c] + (rise * along >> 16));
        }
    return light;
}
