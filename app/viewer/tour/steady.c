#include "app/viewer/tour/steady.h"

#include "data/math/angles.h"
#include "data/world/ticks.h"

/* Each is 1 over a stage's time constant in seconds. A slower eye would cut corners into walls. */
#define MOVE_GRIP EACH_TICK(6)
#define TURN_GRIP EACH_TICK(4)
#define EYE_CLEARANCE FIXED16(2)

Steady steady_at(Pose pose)
{
    Steady steady = {.eye = pose};
    for (int i = 0; i < STEADY_STAGES; i++)
        steady.stages[i] = pose;
    return steady;
}

/* Rounds away from 0, so that the gap does close. */
static Fixed16 share(Fixed16 gap, Fixed16 grip)
{
    return gap < 0 ? fixed_multiply(gap, grip, 16) : -fixed_multiply(-gap, grip, 16);
}

static Pose follow(Pose pose, Pose leader)
{
    for (int i = 0; i < 3; i++)
        pose.position.axis[i] += share(leader.position.axis[i] - pose.position.axis[i], MOVE_GRIP);
    pose.yaw =
        angle_wrap(angle_wrap(pose.yaw) + share(angle_between(pose.yaw, leader.yaw), TURN_GRIP));
    pose.pitch += share(leader.pitch - pose.pitch, TURN_GRIP);
    return pose;
}

void steady_tick(Steady *steady, const TraceContext *trace, Pose body)
{
    steady->eye = body;
    for (int i = 0; i < STEADY_STAGES; i++)
        steady->eye = steady->stages[i] = follow(steady->stages[i], steady->eye);
    TraceContext small = *trace;
    small.body = (BodyShape){.half_size = {{EYE_CLEARANCE, EYE_CLEARANCE, EYE_CLEARANCE}}};
    if (!sweep_is_clear(&small, steady->eye.position))
        steady->eye.position =
            sweep(&small, body.position,
                  sweep_limited(vector_subtract(steady->eye.position, body.position)))
                .end;
}
