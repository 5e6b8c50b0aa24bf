/* The colours of the day. A level's own sun and sky are what it looks like in full day. */
#pragma once

#include "data/level/surfaces.h"

/* There is a sun in the row for each whole hour between dawn and dusk. */
enum { DAWN_HOUR = 6, NOON_HOUR = 12, DUSK_HOUR = 18, DAY_HOURS = 24 };

typedef enum DayPart {
    DAY_SUN,  /* the row of suns by day */
    DAY_MOON, /* and by night, twelve hours behind */
    DAY_SKY,  /* light from the sky, and from any sun that is not in the row */
    DAY_DOME, /* the look of the sky, and of fog */
    DAY_GLOW, /* added to that around the sun */
    DAY_PART_COUNT
} DayPart;

typedef struct Daylight {
    int16_t of[DAY_PART_COUNT][3]; /* factors for red, green and blue, of COLOUR_ONE */
    bool is_night;
    Fixed16 arc_hours; /* where the sun or the moon stands */
} Daylight;

/* `hours` is from 0 to DAY_HOURS. It is full day at `start_hour`, however early or late. */
Daylight daylight_at(Fixed16 hours, int32_t start_hour);

/* How much of a lamp's red, green or blue shines, of COLOUR_ONE. */
int32_t daylight_lamp_factor(const Daylight *light, const Lamp *lamp, int channel);
