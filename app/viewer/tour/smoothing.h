/* Camera smoothing: an eye that trails a body, and so rounds off its corners, its steps and the
 * ends of its turns. */
#pragma once

#include "app/library/convert.h"

enum { SMOOTHING_STAGES = 3 };

/* A chain of low-pass filters. With three, even acceleration changes smoothly. */
typedef struct SmoothEye {
    Pose stages[SMOOTHING_STAGES];
    kl_pose pose;   /* the last stage, unless that is in a wall */
    kl_pose before; /* `pose` a tick ago, to interpolate from */
} SmoothEye;

SmoothEye smooth_eye_at(kl_pose pose);
void smooth_eye_tick(SmoothEye *eye, kl_world *world, kl_pose body);
