/* The parts of a view that are not in the level: light that travels, the sky, and the air.
 * Each is off when it is all zero, and then costs nothing. */
#pragma once

#include "data/level/air.h"
#include "data/level/capacities.h"
#include "data/level/surfaces.h"

enum { REACH_LIMIT = 2048 };

/* A lamp whose light is worked out as it goes, and added to the baked light. It lights only the
 * cells that it can reach through inlets, and doors stand in its way. */
typedef struct DynamicLamp {
    Vector position;
    Vector aim;        /* Fixed30: the middle of a wide beam, or zero to shine all round */
    Fixed16 reach;     /* up to REACH_LIMIT; its light falls evenly to nothing there */
    int16_t light[3];  /* beside the lamp, on the scale of LIGHT_PLAIN */
    uint16_t is_cheap; /* measures distance by its longest axis, and so lights a cube */
} DynamicLamp;

/* How the sky's texture is lit. Each channel is a shade, added to SHADE_PLAIN. */
typedef struct Sky {
    Vector sun;        /* Fixed30: the direction toward it */
    int16_t all[3];    /* everywhere */
    int16_t at_sun[3]; /* and besides, fading with the angle from the sun */
} Sky;

/* A glare in the lens, unless something stands before its source. */
typedef struct Flare {
    Vector position;  /* or the Fixed30 direction toward it, if it is in the sky */
    Fixed16 strength; /* up to FIXED16_ONE */
    bool in_sky;
} Flare;
