#include "app/viewer/tour/smoothing.h"

#include "data/base/ticks.h"
#include "data/math/angles.h"

/* Rates of easing: each is 1 over a stage's time constant in seconds. A slower eye would cut
 * corners into walls. */
#define MOVE_GRIP EACH_TICK(6)
#define TURN_GRIP EACH_TICK(4)
#define EYE_CLEARANCE FIXED16(2)

SmoothEye smooth_eye_at(kl_pose pose)
{
    SmoothEye eye = {.pose = pose, .before = pose};
    for (int i = 0; i < SMOOTHING_STAGES; i++)
        eye.stages[i] = pose_from_kl(pose);
    return eye;
}

/* The part of a gap that closes in one tick. It rounds away from 0, so that the gap does close. */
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

void smooth_eye_tick(SmoothEye *eye, kl_world *world, kl_pose body)
{
    static const kl_shape CLEARANCE = {.half_size = {EYE_CLEARANCE, EYE_CLEARANCE, EYE_CLEARANCE}};
    Pose leader = pose_from_kl(body);
    for (int i = 0; i < SMOOTHING_STAGES; i++)
        leader = eye->stages[i] = follow(eye->stages[i], leader);
    eye->pose = pose_to_kl(leader);
    kl_vector *position = &eye->pose.position;
    kl_hit hit;
    if (kl_trace_box(world, &CLEARANCE, *position, *position, &hit) == KL_OK &&
        hit.kind == KL_HIT_INSIDE &&
        kl_trace_box(world, &CLEARANCE, body.position, *position, &hit) == KL_OK)
        *position = hit.point;
}
