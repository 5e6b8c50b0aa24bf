/* Distance fog and weather. Each effect is off when it is zero, and then costs nothing. */
#pragma once

#include "data/level/surfaces.h"

typedef struct Air {
    Fixed16 fog;     /* density, as in Quake's `fog` key: depth * fog = 64 leaves 37% */
    Fixed16 horizon; /* the far plane, in units: all is fog there, and no more is drawn */
    Rgb colour;      /* of fog and mist */

    /* Filters over the finished frame, each from 0 to FIXED16_ONE. */
    Fixed16 mist, rain, edge_fade;
} Air;
