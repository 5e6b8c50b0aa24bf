/* Sector light: even light, for sources such as Doom that say how bright a room is and not where
 * its lamps are. */
#pragma once

#include <stdbool.h>

/* A range of the scene's lamps that light a side or an instance evenly, with no rays or shadows. A
 * zeroed SectorLight has no lamps. */
typedef struct SectorLight {
    int first_lamp, lamp_count; /* every lamp in the range has `is_sector_light` */
    float share;                /* scales the lamps' brightness */
} SectorLight;

static inline bool sector_light_equals(const SectorLight *a, const SectorLight *b)
{
    return a->first_lamp == b->first_lamp && a->lamp_count == b->lamp_count && a->share == b->share;
}
