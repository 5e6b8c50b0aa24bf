/* Even light, for sources that say how bright a room is and not where its lamps are. */
#pragma once

#include <stdbool.h>

/* A run of the scene's lamps that light something alike all over, with no rays or shadows.
 * All zero is none. */
typedef struct SectorLight {
    int first_lamp, lamp_count; /* each of them `is_sector_light` */
    float share;                /* of their brightness */
} SectorLight;

static inline bool sector_light_equals(const SectorLight *a, const SectorLight *b)
{
    return a->first_lamp == b->first_lamp && a->lamp_count == b->lamp_count && a->share == b->share;
}
