/* The stops of a level's tour, in order. The first is where each lap begins. */
#pragma once

#include "data/math/vector.h"

enum { STOP_SPEED_USUAL = 100, STOP_SPEED_LEAST = 10, STOP_SPEED_MOST = 1000 }; /* units a second */

typedef struct Stop {
    Pose pose;                 /* of the eye; its yaw is from 0 to 360 */
    Fixed16 speed;             /* on the way here, in units a second */
    Fixed16 wait;              /* seconds */
    uint32_t caption, command; /* in `names` */
    uint16_t looks_ahead;      /* the eye faces the way it goes, and not as in `pose` */
    uint16_t is_cut_to;        /* the eye jumps here from the stop before */
} Stop;
