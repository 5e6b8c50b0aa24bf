#include "data/world/steering.h"

#include "data/base/assert.h"
#include "data/level/level_check.h"
#include "data/math/angles.h"
#include "data/world/bodies.h"
#include "data/world/collision/ground.h"
#include "data/world/collision/liquids.h"
#include "data/world/collision/unstick.h"
#include "data/world/movers.h"

#define TURN_SPEED EACH_TICK(45) /* degrees a second, at most */
#define DROP FIXED16(32)         /* a goal that is this near the ground stands on it */
#define DOOR_NOTICE FIXED16(144) /* a door is opened from this far off */
#define DOOR_ROOM FIXED16(32)    /* the body waits this far from a door that is still in the way */

enum {
    PATIENCE = 8 * TICKS_A_SECOND,     /* of waiting for a door */
    WALL_IMPATIENCE = 16,              /* patience runs out this many times as fast at a wall */
    SPARE_TICKS = 20 * TICKS_A_SECOND, /* added to the time that the way takes at the slowest */
    DOT_TO_FIXED16 = 30 + 30 - 16,     /* for the product of two unit vectors */
    SLOWEST = 4,                       /* in a sharp turn the speed is divided by this */
};

void steering_begin(const World *world, BodySlot *slot, Pose goal, Fixed16 speed, bool looks_ahead)
{
    ASSERT(speed >= FIXED16(STOP_SPEED_LEAST));
    const TraceContext trace = world_trace_context(world, &slot->shape);
    if (!sweep_is_clear(&trace, goal.position) && !unstick(&trace, &goal.position))
        goal = body_pose(&slot->body);
    SweepHit ground = ground_find(&trace, goal.position, DROP);
    bool is_on_ground = ground.normal.z != 0 && check_position(ground.end);
    if (is_on_ground)
        goal.position = ground.end;
    Fixed16 distance = vector_length(vector_subtract(goal.position, slot->body.motion.position));
    Fixed16 stride = speed / TICKS_A_SECOND;
    slot->route =
        (Route){goal,        stride,      PATIENCE, SPARE_TICKS + SLOWEST * (distance / stride),
                looks_ahead, is_on_ground};
}

/* The mover that a body at `from` would meet in going by `move`, if that is a door which can get
 * out of its way. Otherwise NO_MOVER. */
static int32_t door_ahead(const TraceContext *trace, Vector from, Vector move)
{
    SweepHit hit = sweep(trace, sweep_upward(trace, from, trace->shape.step).end, move);
    if (hit.mover == NO_MOVER || trace->level->movers[hit.mover].kind != MOVER_SLIDING)
        return NO_MOVER;
    const Mover *door = &trace->level->movers[hit.mover];
    Box open = box_move(door->bounds, mover_offset(trace->level, door, mover_far_end(door)));
    const Fixed16 width = 2 * trace->shape.half_size.x;
    Vector beyond = vector_add(hit.end, vector_scale(vector_unit(move), width, 30));
    return box_overlaps(&open, &(Box){beyond, beyond}) ? NO_MOVER : hit.mover;
}

/* Opens the door ahead, or both of its leaves. Returns whether one is so near that it must be
 * waited for. */
static bool open_doors(World *world, const TraceContext *trace, Vector from, Vector way)
{
    Vector toward = vector_unit(way);
    Fixed16 distance = vector_length(way);
    TraceContext rest = *trace;
    for (int leaf = 0; leaf < 2; leaf++) {
        rest.ignored =
            door_ahead(&rest, from, vector_scale(toward, int_min(distance, DOOR_NOTICE), 30));
        if (rest.ignored == NO_MOVER && leaf == 0)
            return false;
        if (rest.ignored == NO_MOVER)
            break;
        if (!movers_is_opening(world, (uint32_t)rest.ignored))
            movers_open(world, (uint32_t)rest.ignored);
    }
    return door_ahead(trace, from, vector_scale(toward, int_min(distance, DOOR_ROOM), 30)) !=
           NO_MOVER;
}

/* Turns toward `way`. Returns the length of this tick's stride. */
static Fixed16 look_ahead(Body *body, Vector way, Fixed16 stride)
{
    way = vector_unit(vector_make(way.x, way.y, 0));
    Vector heading = angle_heading(body->yaw);
    Fixed16 cosine = (Fixed16)(vector_dot(heading, way) >> DOT_TO_FIXED16);
    Fixed16 sine =
        (Fixed16)(vector_dot(vector_make(-heading.y, heading.x, 0), way) >> DOT_TO_FIXED16);
    Fixed16 turn = cosine >= 0 ? 2 * sine : sine < 0 ? -TURN_SPEED : TURN_SPEED;
    body->yaw = angle_wrap(angle_wrap(body->yaw) + int_clamp(turn, -TURN_SPEED, TURN_SPEED));
    body->pitch -= int_clamp(body->pitch, -TURN_SPEED / 2, TURN_SPEED / 2);
    return int_max(fixed_multiply(stride, cosine, 16), stride / SLOWEST);
}

/* Spreads the turn over the rest of the way, or the way over the turn if that takes longer.
 * Returns how many ticks are left, with this one. */
static int32_t look_as_told(Body *body, const Route *route, Fixed16 distance)
{
    Fixed16 turn = angle_between(body->yaw, route->goal.yaw);
    Fixed16 tilt = route->goal.pitch - body->pitch;
    int32_t ticks =
        1 + int_max(distance / route->stride, int_max(int_abs(turn), int_abs(tilt)) / TURN_SPEED);
    body->yaw = angle_wrap(angle_wrap(body->yaw) + turn / ticks);
    body->pitch += tilt / ticks;
    return ticks;
}

/* Moves the body, and returns whether it made headway. */
static bool travel(Body *body, const TraceContext *trace, Vector move, bool walks)
{
    BodyMotion *motion = &body->motion;
    Vector from = motion->position;
    motion->velocity = move;
    if (walks) {
        ground_walk(trace, motion);
    } else {
        motion->ground = (Vector){0};
        slide(trace, motion, false);
    }
    motion->velocity = (Vector){0};
    return vector_dot(vector_subtract(motion->position, from), move) >= vector_dot(move, move) / 8;
}

SteeringResult steering_tick(World *world, BodySlot *slot)
{
    const TraceContext context = world_trace_context(world, &slot->shape), *trace = &context;
    Body *body = &slot->body;
    Route *route = &slot->route;
    bodies_begin_tick(slot);
    body->is_flying = !route->is_on_ground;
    bool is_clear = body_take_footing(body, trace);
    body->is_flying = false;
    body->eye_lag = 0;
    if (!is_clear || route->patience <= 0 || route->deadline <= 0)
        return STEERING_STUCK;
    route->deadline--;
    Vector way = vector_subtract(route->goal.position, body->motion.position);
    Vector horizontal = vector_make(way.x, way.y, 0);
    bool walks = route->is_on_ground && motion_is_grounded(&body->motion) &&
                 int_abs(way.z) / 2 <= vector_length(horizontal) / 3 * 2 + trace->shape.step;
    way = walks ? horizontal : way;
    if (open_doors(world, trace, body->motion.position, way)) {
        route->patience--;
        return STEERING_GOING;
    }
    Fixed16 distance = vector_length(way), stride = route->stride;
    bool is_last = distance <= stride;
    if (route->looks_ahead && !is_last) {
        stride = look_ahead(body, way, stride);
    } else if (route->looks_ahead) {
        stride = distance;
    } else {
        int32_t ticks = look_as_told(body, route, distance);
        stride = distance / ticks;
        is_last = ticks == 1;
    }
    if (!travel(body, trace, vector_scale_nearest(vector_unit(way), stride, 30), walks) &&
        distance > route->stride)
        route->patience -= WALL_IMPATIENCE;
    return is_last ? STEERING_ARRIVED : STEERING_GOING;
}

bool steering_probe(TraceContext *trace, Vector *position, Vector stride, Fixed16 drop)
{
    for (int tries = 0; tries < 2; tries++) {
        BodyMotion motion = {*position, stride, UPWARD};
        ground_walk(trace, &motion);
        Vector miss = vector_subtract(motion.position, vector_add(*position, stride));
        if (int_abs(miss.x) + int_abs(miss.y) < FIXED16_ONE) {
            SweepHit ground = ground_find(trace, motion.position, drop);
            *position = ground.end;
            return ground.normal.z && check_position(ground.end) && !liquid_at(trace, ground.end);
        }
        trace->ignored = door_ahead(trace, *position, stride);
        if (trace->ignored == NO_MOVER)
            break;
    }
    return false;
}
