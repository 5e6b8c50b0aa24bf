/* The lights of a view that are not baked into the level: dynamic lamps, the sky's tint, and lens
 * flares. Each is off when it is all zero, and then costs nothing. */
#pragma once

#include "data/level/air.h"
#include "data/level/capacities.h"
#include "data/level/surfaces.h"

enum { REACH_LIMIT = 2048 }; /* units */

/* The fraction bits of the unit vectors and cosines that light is worked out with at run time. */
enum { DIRECTION_BITS = 12, DIRECTION_ONE = 1 << DIRECTION_BITS };

/* A dynamic light, which the manual calls a travelling lamp. Its light is worked out each frame and
 * added to the baked light. It lights only the cells that it can reach through inlets, and doors
 * cast its shadows. */
typedef struct DynamicLamp {
    Vector position;
    Vector aim;        /* Fixed30: the axis of a wide spotlight, or zero to shine all round */
    Fixed16 reach;     /* up to REACH_LIMIT; the distance at which its light has fallen to 0 */
    int16_t light[3];  /* red, green and blue at the lamp, on the scale of LIGHT_PLAIN */
    uint16_t is_cheap; /* measures distance by its longest axis, and so lights a cube */
} DynamicLamp;

/* How the sky's texture is lit. Each channel is a shade, added to SHADE_PLAIN. */
typedef struct Sky {
    Vector sun;        /* Fixed30: the direction toward the sun */
    int16_t all[3];    /* the shade over the whole sky */
    int16_t at_sun[3]; /* a further shade, which fades with the angle from the sun */
} Sky;

/* A lens flare. It shows unless something stands in front of its source. */
typedef struct Flare {
    Vector position;  /* of the source; if `in_sky`, the Fixed30 direction toward it */
    Fixed16 strength; /* up to FIXED16_ONE */
    bool in_sky;
} Flare;
