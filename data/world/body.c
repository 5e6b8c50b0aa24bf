#include "data/world/body.h"

#include "data/base/ticks.h"
#include "data/math/angles.h"
#include "data/world/collision/ground.h"
#include "data/world/collision/liquids.h"
#include "data/world/collision/unstick.h"

/* Speeds are written in units a second, and used in units a tick. */
#define CLIMB_SPEED EACH_TICK(WALK_SPEED)
#define JUMP_SPEED EACH_TICK(270)
#define LEAP_SPEED EACH_TICK(330) /* out of the water: enough for BANK_HEIGHT */
#define FALL_SPEED_LIMIT EACH_TICK(2000)
#define CREEP_SPEED EACH_TICK(4) /* a difference in speed that is too small to ease */

/* Rates of exponential easing: each is 1 over a time constant in seconds. */
#define GROUND_GRIP EACH_TICK(10)
#define AIR_GRIP EACH_TICK(2)
#define WATER_GRIP EACH_TICK(4)
#define EYE_GRIP EACH_TICK(14)

#define FOOTING_REACH (FIXED16_ONE / 8) /* a falling body this near the ground stands on it */
#define SWIMMING_PACE FIXED16(0.75)     /* times the speed on land */
#define BANK_HEIGHT FIXED16(64)         /* the highest bank to leap on to, above the feet */
#define DESCENT_PITCH FIXED16(-45)      /* looking below this, forward leads down a ladder */
#define ABYSS_DEPTH FIXED16(512)        /* a body this far below the lowest brush respawns */

static bool holds(const BodyInput *input, BodyButton button)
{
    return (input->buttons & button) != 0;
}

/* 1 or -1 for whichever of two opposite buttons is held, and 0 for both or neither. */
static int32_t axis_of(const BodyInput *input, BodyButton positive, BodyButton negative)
{
    return (int32_t)holds(input, positive) - (int32_t)holds(input, negative);
}

static void look(Body *body, const BodyInput *input)
{
    if (input->turn)
        body->yaw = angle_wrap(angle_wrap(body->yaw) + input->turn);
    if (input->tilt)
        body->pitch = int_clamp(body->pitch + input->tilt, FIXED16(-90), FIXED16(90));
}

/* The velocity that the input asks for, in units a tick. It is no faster on a diagonal, and is
 * horizontal unless the body `can_rise`. */
static Vector wish_velocity(const Body *body, const BodyInput *input, bool can_rise)
{
    enum { TO_FIXED24 = 30 - 24 }; /* which leaves room to add three unit vectors */
    int32_t forward = axis_of(input, BUTTON_FORWARD, BUTTON_BACK);
    int32_t leftward = axis_of(input, BUTTON_LEFT, BUTTON_RIGHT);
    int32_t upward = can_rise ? axis_of(input, BUTTON_JUMP, BUTTON_SINK) : 0;
    Vector sum = vector_make(0, 0, upward * FIXED24_ONE);
    if (forward) {
        Vector ahead = angle_direction(body->yaw, can_rise ? body->pitch : 0);
        sum = vector_add(sum, vector_scale(ahead, forward, TO_FIXED24));
    }
    if (leftward) {
        Vector ahead = angle_heading(body->yaw);
        sum =
            vector_add(sum, vector_scale(vector_make(-ahead.y, ahead.x, 0), leftward, TO_FIXED24));
    }
    Fixed16 speed = (input->speed + TICKS_A_SECOND / 2) / TICKS_A_SECOND;
    if (int_abs(forward) + int_abs(leftward) + int_abs(upward) > 1)
        return vector_scale_nearest(vector_unit(sum), speed, 30);
    return vector_scale_nearest(sum, speed, 24);
}

/* Eases `velocity` toward `wished`. This one rule is both acceleration and friction, so no trick of
 * steering gains speed. */
static Vector ease(Vector velocity, Vector wished, Fixed16 grip)
{
    Vector change = vector_subtract(wished, velocity);
    if (vector_dot(change, change) < (int64_t)CREEP_SPEED * CREEP_SPEED)
        return wished;
    return vector_add(velocity, vector_scale_nearest(change, grip, 16));
}

/* Half of a tick's gravity comes before the move and half after, which gives a true parabola. */
static void fall(Body *body, const TraceContext *trace)
{
    BodyMotion *motion = &body->motion;
    const Fixed16 half_pull = trace->gravity / (2 * TICKS_A_SECOND * TICKS_A_SECOND);
    motion->velocity.z = int_max(motion->velocity.z - half_pull, -FALL_SPEED_LIMIT);
    body->is_wedged = slide(trace, motion, true) == SLIDE_WEDGED;
    if (!motion_is_grounded(motion))
        motion->velocity.z -= half_pull;
}

static void walk(Body *body, const TraceContext *trace, const BodyInput *input)
{
    BodyMotion *motion = &body->motion;
    bool supported = motion_is_grounded(motion) || body->is_wedged;
    Vector wished = wish_velocity(body, input, false);
    body->is_flung &= !supported;
    if (body->is_flung) {
        if (vector_dot(motion->velocity, wished) < vector_dot(wished, wished))
            motion->velocity =
                vector_add(motion->velocity, vector_scale_nearest(wished, AIR_GRIP, 16));
    } else if (supported || wished.x || wished.y) {
        wished.z = motion->velocity.z;
        motion->velocity = ease(motion->velocity, wished, supported ? GROUND_GRIP : AIR_GRIP);
    }
    if (supported && holds(input, BUTTON_JUMP)) {
        motion->velocity.z = JUMP_SPEED;
        motion->ground = (Vector){0};
    }
    body->is_wedged = false;
    if (motion_is_grounded(motion))
        body->eye_lag -= ground_walk(trace, motion);
    else
        fall(body, trace);
}

/* Whether a swimmer whose head is out of the water pushes against a wall that can be climbed. */
static bool faces_bank(const Body *body, const TraceContext *trace, Vector push)
{
    const BodyMotion *motion = &body->motion;
    if ((!push.x && !push.y) || liquid_at(trace, motion->position))
        return false;
    Fixed16 step = motion_is_grounded(motion) ? trace->shape.step : 0;
    SweepHit wall = sweep(trace, sweep_upward(trace, motion->position, step).end, push);
    Vector from = sweep_upward(trace, motion->position, BANK_HEIGHT).end;
    return wall.fraction < FIXED30_ONE && sweep(trace, from, push).fraction == FIXED30_ONE;
}

/* A swimmer neither sinks nor rises unasked, and walks on the bottom. */
static void swim(Body *body, const TraceContext *trace, const BodyInput *input)
{
    BodyMotion *motion = &body->motion;
    Vector wished = vector_scale_nearest(wish_velocity(body, input, true), SWIMMING_PACE, 16);
    body->is_flung &= motion->velocity.z > 0;
    if (!body->is_flung && faces_bank(body, trace, wish_velocity(body, input, false))) {
        motion->velocity.z = LEAP_SPEED;
        motion->ground = (Vector){0};
        body->is_flung = true;
    }
    if (body->is_flung) {
        walk(body, trace, input);
    } else if (motion_is_grounded(motion) && wished.z <= 0) {
        wished.z = 0;
        motion->velocity = ease(motion->velocity, wished, WATER_GRIP);
        body->eye_lag -= ground_walk(trace, motion);
    } else {
        motion->velocity = ease(motion->velocity, wished, WATER_GRIP);
        motion->ground = (Vector){0};
        slide(trace, motion, false);
    }
}

/* A climber goes where the eye looks, and up or down whatever is straight ahead. */
static void climb(Body *body, const TraceContext *trace, const BodyInput *input)
{
    BodyMotion *motion = &body->motion;
    Vector wished = wish_velocity(body, input, true);
    Vector push = wish_velocity(body, input, false);
    if (holds(input, BUTTON_FORWARD) && sweep(trace, motion->position, push).fraction < FIXED30_ONE)
        wished.z = body->pitch < DESCENT_PITCH ? -CLIMB_SPEED : CLIMB_SPEED;
    if (motion_is_grounded(motion) && wished.z <= 0) {
        walk(body, trace, input);
        return;
    }
    motion->velocity = ease(motion->velocity, wished, GROUND_GRIP);
    motion->ground = (Vector){0};
    slide(trace, motion, false);
}

static void fly(Body *body, const TraceContext *trace, const BodyInput *input)
{
    BodyMotion *motion = &body->motion;
    motion->velocity = ease(motion->velocity, wish_velocity(body, input, true), GROUND_GRIP);
    if (body->is_entombed)
        motion->position = vector_add(motion->position, motion->velocity);
    else
        slide(trace, motion, false);
}

bool body_take_footing(Body *body, const TraceContext *trace)
{
    BodyMotion *motion = &body->motion;
    Fixed16 reach = motion_is_grounded(motion) ? trace->shape.step : FOOTING_REACH;
    if (body->is_flying || motion->velocity.z > 0)
        reach = 0;
    SweepHit hit = ground_find(trace, motion->position, reach);
    motion->ground = hit.normal;
    body->carrier = NO_MOVER;
    if (motion_is_grounded(motion)) {
        body->eye_lag += motion->position.z - hit.end.z;
        motion->position = hit.end;
        motion->velocity.z = 0;
        body->carrier = hit.mover;
        body->has_respawned = false;
    }
    return !hit.inside;
}

/* Step smoothing: the eye catches up with the body. After a step down it is left above the head,
 * and must be kept below any ceiling there. */
static void ease_eye(Body *body, const TraceContext *trace)
{
    const BodyShape *shape = &trace->shape;
    Fixed16 lag = int_clamp(body->eye_lag, -2 * shape->step, 2 * shape->step);
    Fixed16 eased = int_abs(lag) - fixed_multiply(int_abs(lag), EYE_GRIP, 16) - CREEP_SPEED;
    lag = int_clamp(lag, int_min(-eased, 0), int_max(eased, 0));
    Fixed16 headroom = (shape->half_size.z - shape->eye) / 2;
    if (lag > headroom) {
        Vector position = body->motion.position;
        lag = headroom + sweep_upward(trace, position, lag - headroom).end.z - position.z;
    }
    body->eye_lag = lag;
}

static Vector within_extent(Vector position)
{
    for (int i = 0; i < 3; i++)
        position.axis[i] =
            int_clamp(position.axis[i], FIXED16(-LEVEL_EXTENT), FIXED16(LEVEL_EXTENT));
    return position;
}

static bool has_fallen_off(const Body *body, const Level *level)
{
    Fixed16 abyss = int_max(level->header->bounds.low.z - ABYSS_DEPTH, FIXED16(-LEVEL_EXTENT));
    return !body->is_flying && body->motion.position.z <= abyss;
}

/* Where the start itself is no place to stand, the body is left flying there. */
static void respawn(Body *body, const TraceContext *trace)
{
    body->is_flying |= body->has_respawned;
    body_place(body, trace->level->header->start);
    body->has_respawned = true;
    if (!sweep_is_clear(trace, body->motion.position) && !unstick(trace, &body->motion.position))
        body->is_entombed = body->is_flying = true;
}

/* Finds the ground, after moving the body out of any solid that it is in. Returns false if there is
 * no way out near by. */
static bool get_clear(Body *body, const TraceContext *trace)
{
    body->is_flying |= body->is_entombed;
    if (body_take_footing(body, trace)) {
        body->is_entombed = false;
    } else if (!body->is_entombed) {
        if (!unstick(trace, &body->motion.position))
            return false;
        body_take_footing(body, trace);
    }
    return true;
}

void body_place(Body *body, Pose pose)
{
    *body = (Body){.motion.position = pose.position,
                   .yaw = pose.yaw,
                   .pitch = pose.pitch,
                   .carrier = NO_MOVER,
                   .is_flying = body->is_flying};
}

bool body_tick(Body *body, const TraceContext *trace, const BodyInput *input)
{
    look(body, input);
    if (has_fallen_off(body, trace->level) || !get_clear(body, trace)) {
        respawn(body, trace);
        return false;
    }
    Vector waist = vector_subtract(body->motion.position, vector_make(0, 0, trace->shape.eye));
    body->is_swimming = liquid_at(trace, waist) != NULL;
    if (body->is_flying)
        fly(body, trace, input);
    else if (body->is_on_ladder)
        climb(body, trace, input);
    else if (body->is_swimming)
        swim(body, trace, input);
    else
        walk(body, trace, input);
    body->is_on_ladder = false;
    body->motion.position = within_extent(body->motion.position);
    ease_eye(body, trace);
    return true;
}

void body_fling(Body *body, Vector velocity)
{
    if (body->is_flying)
        return;
    for (int i = 0; i < 3; i++)
        body->motion.velocity.axis[i] = velocity.axis[i] / TICKS_A_SECOND;
    body->motion.ground = (Vector){0};
    body->is_flung = true;
}

Pose body_pose(const Body *body)
{
    Vector eye = vector_add(body->motion.position, vector_make(0, 0, body->eye_lag));
    return (Pose){within_extent(eye), body->yaw, body->pitch};
}

Vector body_gaze(const Body *body)
{
    return angle_direction(body->yaw, body->pitch);
}
