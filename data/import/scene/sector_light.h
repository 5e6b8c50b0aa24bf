/* Even light, for sources that say how bright a room is and not where its lamps are. */
#pragma once

#include <stdbool.h>

/* A run of the scene's lamps that light something alike all over, with no rays or shadows.
 * All zero is none. */
typedef struct Wash {
    int first_lamp, lamp_count; /* each of them `is_wash` */
    float share;                /* of their brightness */
} Wash;

static inline bool wash_equals(const Wash *a, const Wash *b)
{
    return a->first_lamp == b->first_lamp && a->lamp_count == b->lamp_count && a->share == b->share;
}
