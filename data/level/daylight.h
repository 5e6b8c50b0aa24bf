/* The day and night cycle: how the hour tints the sun, the sky and fog. The level's own colours for
 * those are how it looks in full day. */
#pragma once

#include "data/level/surfaces.h"

/* To let the sun move, the baker makes an hourly sun, a LAMP_SUN, for each whole hour between dawn
 * and dusk. */
enum { DAWN_HOUR = 6, NOON_HOUR = 12, DUSK_HOUR = 18, DAY_HOURS = 24 };

/* What the time of day tints. */
typedef enum DayPart {
    DAY_SUN,  /* the hourly suns, by day */
    DAY_MOON, /* the hourly suns by night, when they serve as a moon twelve hours behind */
    DAY_SKY,  /* light from the sky, and from any sun that is not hourly */
    DAY_DOME, /* the sky dome as it is drawn, and fog */
    DAY_GLOW, /* a glow that is added to the sky dome around the sun */
    DAY_PART_COUNT
} DayPart;

typedef struct Daylight {
    int16_t of[DAY_PART_COUNT][3]; /* factors for red, green and blue, of COLOUR_ONE */
    bool is_night;
    Fixed16 arc_hours; /* the hour on the sun's arc at which the sun or the moon stands */
} Daylight;

/* The tints at `hours`, from 0 to DAY_HOURS. It is full day at `start_hour`, however early or late
 * that is. */
Daylight daylight_at(Fixed16 hours, int32_t start_hour);

/* The factor, of COLOUR_ONE, that the time of day puts on a lamp's red, green or blue. */
int32_t daylight_lamp_factor(const Daylight *light, const Lamp *lamp, int channel);
