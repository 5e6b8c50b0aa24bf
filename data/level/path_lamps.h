/* Path lamps: dynamic lights that follow a path. Their light is not baked. */
#pragma once

#include "data/math/vector.h"

enum { PATH_LAMP_REACH_LIMIT = 2048 }; /* units */

/* A lamp that goes from each waypoint to the next, and from the last back to the first. */
typedef struct PathLamp {
    uint32_t name;                           /* in `names` */
    uint32_t first_waypoint, waypoint_count; /* in `waypoints`; at least 1 */
    uint32_t lap;                            /* milliseconds to go once round; at least 1 */
    Fixed16 reach;                    /* the radius at which its light has fallen to nothing */
    int16_t colour[3];                /* up to COLOUR_ONE */
    int16_t brightness;               /* right beside the lamp, on the scale of LIGHT_PLAIN */
    uint8_t style, starts_off, flare; /* as for a Lamp */
    uint8_t is_cheap;                 /* measures distance along the longest axis alone */
} PathLamp;

typedef struct Waypoint {
    Vector position;
    uint32_t time; /* milliseconds into the lap; the first is at 0 */
} Waypoint;
