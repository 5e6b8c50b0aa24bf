#include "app/viewer/player.h"

#include "app/viewer/pools.h"
#include "data/math/angles.h"
#include "data/world/collision/ground.h"
#include "data/world/collision/unstick.h"
#include "data/world/ticks.h"

/* Units a second. */
#define WALK_SPEED EACH_TICK(200)
#define RUN_SPEED EACH_TICK(320)
#define JUMP_SPEED EACH_TICK(270)
#define LEAP_SPEED EACH_TICK(330) /* out of the water: enough for BANK_HEIGHT */
#define FALL_SPEED_LIMIT EACH_TICK(2000)
#define CREEP_SPEED EACH_TICK(4) /* a difference in speed that is too small to ease */

/* Degrees a second. */
#define TURN_SPEED EACH_TICK(140)
#define RUNNING_TURN_SPEED EACH_TICK(210)
#define LOOK_SPEED EACH_TICK(100)
#define DEGREES_A_MOUSE_COUNT (FIXED16_ONE / 16)

/* How fast a difference dies away: each is 1 over a time constant in seconds. */
#define GROUND_GRIP EACH_TICK(10)
#define AIR_GRIP EACH_TICK(2)
#define WATER_GRIP EACH_TICK(4)
#define EYE_GRIP EACH_TICK(14)

#define FOOTING_REACH (FIXED16_ONE / 8) /* a falling body this near the ground stands on it */
#define SWIMMING_PACE FIXED16(0.75)     /* of that on land */
#define BANK_HEIGHT FIXED16(64)         /* above a swimmer's feet */
#define DESCENT_PITCH FIXED16(-45)      /* below which forward leads down a ladder */
#define ABYSS_DEPTH FIXED16(512)        /* below the lowest brush */

static bool holds(const Controls *controls, Action action)
{
    return (controls->held & action_bit(action)) != 0;
}

/* 1, -1, or 0 for both or neither. */
static int32_t lean(const Controls *controls, Action positive, Action negative)
{
    return (int32_t)holds(controls, positive) - (int32_t)holds(controls, negative);
}

static Fixed16 mouse_degrees(int32_t counts)
{
    const int32_t half_turn = FIXED16(180) / DEGREES_A_MOUSE_COUNT;
    return int_clamp(counts, -half_turn, half_turn) * DEGREES_A_MOUSE_COUNT;
}

static void look(Player *player, const Controls *controls)
{
    Fixed16 turn_speed = holds(controls, ACTION_RUN) ? RUNNING_TURN_SPEED : TURN_SPEED;
    Fixed16 turn = lean(controls, ACTION_TURN_LEFT, ACTION_TURN_RIGHT) * turn_speed -
                   mouse_degrees(controls->mouse_x);
    Fixed16 tilt = lean(controls, ACTION_LOOK_UP, ACTION_LOOK_DOWN) * LOOK_SPEED -
                   mouse_degrees(controls->mouse_y);
    if (turn)
        player->yaw = angle_wrap(angle_wrap(player->yaw) + turn);
    if (tilt)
        player->pitch =
            int_clamp(wide_saturate((int64_t)player->pitch + tilt), FIXED16(-90), FIXED16(90));
}

/* The velocity that the keys ask for. It is no faster on a diagonal, and level unless it is `free`.
 */
static Vector wished_velocity(const Player *player, const Controls *controls, bool free)
{
    int32_t forward = lean(controls, ACTION_FORWARD, ACTION_BACK);
    int32_t leftward = lean(controls, ACTION_LEFT, ACTION_RIGHT);
    int32_t upward = free ? lean(controls, ACTION_JUMP, ACTION_SINK) : 0;
    Vector sum = vector_make(0, 0, upward * FIXED24_ONE);
    if (forward) {
        Vector ahead = angle_direction(player->yaw, free ? player->pitch : 0);
        sum = vector_add(sum, vector_scale(ahead, forward, 6));
    }
    if (leftward) {
        Vector ahead = angle_heading(player->yaw);
        sum = vector_add(sum, vector_scale(vector_make(-ahead.y, ahead.x, 0), leftward, 6));
    }
    Fixed16 speed = holds(controls, ACTION_RUN) ? RUN_SPEED : WALK_SPEED;
    if (int_abs(forward) + int_abs(leftward) + int_abs(upward) > 1)
        return vector_scale_nearest(vector_unit(sum), speed, 30);
    return vector_scale_nearest(sum, speed, 24);
}

/* This one law is both acceleration and friction, so no trick of steering gains speed. */
static Vector ease(Vector velocity, Vector wished, Fixed16 grip)
{
    Vector change = vector_subtract(wished, velocity);
    if (vector_dot(change, change) < (int64_t)CREEP_SPEED * CREEP_SPEED)
        return wished;
    return vector_add(velocity, vector_scale_nearest(change, grip, 16));
}

/* Half of a tick's gravity comes before the move and half after, which gives a true parabola. */
static void fall(Player *player, const TraceContext *trace)
{
    Motion *motion = &player->motion;
    const Fixed16 half_pull = trace->gravity / (2 * TICKS_A_SECOND * TICKS_A_SECOND);
    motion->velocity.z = int_max(motion->velocity.z - half_pull, -FALL_SPEED_LIMIT);
    player->wedged = slide(trace, motion, true) == SLID_WEDGED;
    if (!motion_is_grounded(motion))
        motion->velocity.z -= half_pull;
}

static void walk(Player *player, const TraceContext *trace, const Controls *controls)
{
    Motion *motion = &player->motion;
    bool supported = motion_is_grounded(motion) || player->wedged;
    Vector wished = wished_velocity(player, controls, false);
    player->flung &= !supported;
    if (player->flung) {
        if (vector_dot(motion->velocity, wished) < vector_dot(wished, wished))
            motion->velocity =
                vector_add(motion->velocity, vector_scale_nearest(wished, AIR_GRIP, 16));
    } else if (supported || wished.x || wished.y) {
        wished.z = motion->velocity.z;
        motion->velocity = ease(motion->velocity, wished, supported ? GROUND_GRIP : AIR_GRIP);
    }
    if (supported && holds(controls, ACTION_JUMP)) {
        motion->velocity.z = JUMP_SPEED;
        motion->ground = (Vector){0};
    }
    player->wedged = false;
    if (motion_is_grounded(motion))
        player->eye_lag -= ground_walk(trace, motion);
    else
        fall(player, trace);
}

/* Whether a swimmer whose head is out of the water pushes against a wall that can be climbed. */
static bool faces_bank(const Player *player, const TraceContext *trace, Vector push)
{
    const Motion *motion = &player->motion;
    if ((!push.x && !push.y) || liquid_at(trace, motion->position))
        return false;
    Fixed16 step = motion_is_grounded(motion) ? trace->body.step : 0;
    SweepHit wall = sweep(trace, sweep_upward(trace, motion->position, step).end, push);
    Vector from = sweep_upward(trace, motion->position, BANK_HEIGHT).end;
    return wall.fraction < FIXED30_ONE && sweep(trace, from, push).fraction == FIXED30_ONE;
}

/* A swimmer neither sinks nor rises unasked, and walks on the bottom. */
static void swim(Player *player, const TraceContext *trace, const Controls *controls)
{
    Motion *motion = &player->motion;
    Vector wished =
        vector_scale_nearest(wished_velocity(player, controls, true), SWIMMING_PACE, 16);
    player->flung &= motion->velocity.z > 0;
    if (!player->flung && faces_bank(player, trace, wished_velocity(player, controls, false))) {
        motion->velocity.z = LEAP_SPEED;
        motion->ground = (Vector){0};
        player->flung = true;
    }
    if (player->flung) {
        walk(player, trace, controls);
    } else if (motion_is_grounded(motion) && wished.z <= 0) {
        wished.z = 0;
        motion->velocity = ease(motion->velocity, wished, WATER_GRIP);
        player->eye_lag -= ground_walk(trace, motion);
    } else {
        motion->velocity = ease(motion->velocity, wished, WATER_GRIP);
        motion->ground = (Vector){0};
        slide(trace, motion, false);
    }
}

/* A climber goes where the eye looks, and up or down whatever is straight ahead. */
static void climb(Player *player, const TraceContext *trace, const Controls *controls)
{
    Motion *motion = &player->motion;
    Vector wished = wished_velocity(player, controls, true);
    Vector push = wished_velocity(player, controls, false);
    if (holds(controls, ACTION_FORWARD) &&
        sweep(trace, motion->position, push).fraction < FIXED30_ONE)
        wished.z = player->pitch < DESCENT_PITCH ? -WALK_SPEED : WALK_SPEED;
    if (motion_is_grounded(motion) && wished.z <= 0) {
        walk(player, trace, controls);
        return;
    }
    motion->velocity = ease(motion->velocity, wished, GROUND_GRIP);
    motion->ground = (Vector){0};
    slide(trace, motion, false);
}

static void fly(Player *player, const TraceContext *trace, const Controls *controls)
{
    Motion *motion = &player->motion;
    motion->velocity = ease(motion->velocity, wished_velocity(player, controls, true), GROUND_GRIP);
    if (player->entombed)
        motion->position = vector_add(motion->position, motion->velocity);
    else
        slide(trace, motion, false);
}

bool player_take_footing(Player *player, const TraceContext *trace)
{
    Motion *motion = &player->motion;
    Fixed16 reach = motion_is_grounded(motion) ? trace->body.step : FOOTING_REACH;
    if (player->flying || motion->velocity.z > 0)
        reach = 0;
    SweepHit hit = ground_find(trace, motion->position, reach);
    motion->ground = hit.normal;
    player->carrier = THE_WORLD;
    if (motion_is_grounded(motion)) {
        player->eye_lag += motion->position.z - hit.end.z;
        motion->position = hit.end;
        motion->velocity.z = 0;
        player->carrier = hit.mover;
        player->returned = false;
    }
    return !hit.inside;
}

/* After a step down the eye is left above the head, where there may be a ceiling. */
static void ease_eye(Player *player, const TraceContext *trace)
{
    const BodyShape *body = &trace->body;
    Fixed16 lag = int_clamp(player->eye_lag, -2 * body->step, 2 * body->step);
    Fixed16 eased = int_abs(lag) - fixed_multiply(int_abs(lag), EYE_GRIP, 16) - CREEP_SPEED;
    lag = int_clamp(lag, int_min(-eased, 0), int_max(eased, 0));
    Fixed16 brow = (body->half_size.z - body->eye) / 2;
    if (lag > brow) {
        Vector position = player->motion.position;
        lag = brow + sweep_upward(trace, position, lag - brow).end.z - position.z;
    }
    player->eye_lag = lag;
}

static Vector within_extent(Vector position)
{
    for (int i = 0; i < 3; i++)
        position.axis[i] =
            int_clamp(position.axis[i], FIXED16(-LEVEL_EXTENT), FIXED16(LEVEL_EXTENT));
    return position;
}

static bool has_fallen_off(const Player *player, const Level *level)
{
    Fixed16 abyss = int_max(level->header->bounds.low.z - ABYSS_DEPTH, FIXED16(-LEVEL_EXTENT));
    return !player->flying && player->motion.position.z <= abyss;
}

/* Where the start itself is no place to stand, the player is left flying there. */
static void return_to_start(Player *player, const TraceContext *trace)
{
    player->flying |= player->returned;
    player_place(player, trace->level->header->start);
    player->returned = true;
    if (!sweep_is_clear(trace, player->motion.position) &&
        !unstick(trace, &player->motion.position))
        player->entombed = player->flying = true;
}

/* Returns false if there is no way out near by. */
static bool get_clear(Player *player, const TraceContext *trace)
{
    player->flying |= player->entombed;
    if (player_take_footing(player, trace)) {
        player->entombed = false;
    } else if (!player->entombed) {
        if (!unstick(trace, &player->motion.position))
            return false;
        player_take_footing(player, trace);
    }
    return true;
}

void player_place(Player *player, Pose pose)
{
    *player = (Player){.motion.position = pose.position,
                       .yaw = pose.yaw,
                       .pitch = pose.pitch,
                       .carrier = THE_WORLD,
                       .flying = player->flying};
}

bool player_tick(Player *player, const TraceContext *trace, const Controls *controls)
{
    look(player, controls);
    if (controls->pressed & action_bit(ACTION_FLY))
        player->flying = !player->flying;
    if (has_fallen_off(player, trace->level) || !get_clear(player, trace)) {
        return_to_start(player, trace);
        return false;
    }
    Vector waist = vector_subtract(player->motion.position, vector_make(0, 0, trace->body.eye));
    player->swimming = liquid_at(trace, waist) != NULL;
    if (player->flying)
        fly(player, trace, controls);
    else if (player->on_ladder)
        climb(player, trace, controls);
    else if (player->swimming)
        swim(player, trace, controls);
    else
        walk(player, trace, controls);
    player->on_ladder = false;
    player->motion.position = within_extent(player->motion.position);
    ease_eye(player, trace);
    return true;
}

void player_fling(Player *player, Vector velocity)
{
    if (player->flying)
        return;
    for (int i = 0; i < 3; i++)
        player->motion.velocity.axis[i] = velocity.axis[i] / TICKS_A_SECOND;
    player->motion.ground = (Vector){0};
    player->flung = true;
}

Pose player_pose(const Player *player)
{
    Vector eye = vector_add(player->motion.position, vector_make(0, 0, player->eye_lag));
    return (Pose){within_extent(eye), player->yaw, player->pitch};
}

Vector player_gaze(const Player *player)
{
    return angle_direction(player->yaw, player->pitch);
}
