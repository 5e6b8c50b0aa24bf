/* An eye that trails a body, and so rounds off its corners, its steps and the ends of its turns. */
#pragma once

#include "data/world/collision/sweep.h"

enum { STEADY_STAGES = 3 };

/* Each stage is drawn toward the one before. With three, even acceleration changes smoothly. */
typedef struct Steady {
    Pose stages[STEADY_STAGES];
    Pose eye; /* the last stage, unless that is in a wall */
} Steady;

Steady steady_at(Pose pose);
void steady_tick(Steady *steady, const TraceContext *trace, Pose body);
