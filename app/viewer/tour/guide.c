#include "app/viewer/tour/guide.h"

#include "data/math/angles.h"
#include "data/world/collision/ground.h"
#include "data/world/collision/unstick.h"
#include "data/world/ticks.h"

#define TURN_SPEED EACH_TICK(45) /* degrees a second, at most */
#define DROP FIXED16(32)         /* a stop that is this near the ground stands on it */
#define DOOR_NOTICE FIXED16(144) /* a door opens from this far off, */
#define DOOR_ROOM FIXED16(32)    /* and is waited for from this far */

enum {
    PATIENCE = 8 * TICKS_A_SECOND,
    WALL_IMPATIENCE = 16, /* a wall, unlike a door, is not worth waiting for */
    SPARE_TICKS = 20 * TICKS_A_SECOND,
    SLOWEST = 4, /* in a sharp turn the speed is divided by this */
};

static Fixed16 stride_of(const Stop *stop)
{
    return stop->speed / TICKS_A_SECOND;
}

Guide guide_begin(const Stop *stop, const Player *player, const TraceContext *trace)
{
    Guide guide = {*stop, .patience = PATIENCE};
    Vector *place = &guide.stop.pose.position;
    if (!sweep_is_clear(trace, *place) && !unstick(trace, place))
        guide.stop.pose = player_pose(player);
    SweepHit ground = ground_find(trace, *place, DROP);
    guide.is_on_ground = ground.normal.z != 0;
    if (guide.is_on_ground)
        *place = ground.end;
    Fixed16 distance = vector_length(vector_subtract(*place, player->motion.position));
    guide.deadline = SPARE_TICKS + SLOWEST * (distance / stride_of(stop));
    return guide;
}

int32_t guide_door_ahead(const TraceContext *trace, Vector from, Vector move)
{
    SweepHit hit = sweep(trace, sweep_upward(trace, from, trace->body.step).end, move);
    if (hit.mover == THE_WORLD || trace->level->movers[hit.mover].kind != MOVER_DOOR)
        return THE_WORLD;
    const Mover *door = &trace->level->movers[hit.mover];
    Box open = box_move(door->bounds, mover_offset(trace->level, door, doors_far_end(door)));
    Vector beyond =
        vector_add(hit.end, vector_scale(vector_unit(move), trace->body.half_size.x, 29));
    return box_overlaps(&open, &(Box){beyond, beyond}) ? THE_WORLD : hit.mover;
}

/* Returns whether one is so near that it must be waited for. */
static bool open_doors(Doors *doors, const TraceContext *trace, Vector from, Vector way)
{
    Vector toward = vector_unit(way);
    Fixed16 distance = vector_length(way);
    TraceContext rest = *trace;
    for (int leaf = 0; leaf < 2; leaf++) {
        rest.ignored =
            guide_door_ahead(&rest, from, vector_scale(toward, int_min(distance, DOOR_NOTICE), 30));
        if (rest.ignored == THE_WORLD && leaf == 0)
            return false;
        if (rest.ignored == THE_WORLD)
            break;
        doors_open(doors, (uint32_t)rest.ignored);
    }
    return guide_door_ahead(trace, from, vector_scale(toward, int_min(distance, DOOR_ROOM), 30)) !=
           THE_WORLD;
}

/* Turns toward `way`. Returns the length of this tick's stride. */
static Fixed16 look_ahead(Player *player, Vector way, Fixed16 stride)
{
    way = vector_unit(vector_make(way.x, way.y, 0));
    Vector heading = angle_heading(player->yaw);
    Fixed16 cosine = (Fixed16)(vector_dot(heading, way) >> 44);
    Fixed16 sine = (Fixed16)(vector_dot(vector_make(-heading.y, heading.x, 0), way) >> 44);
    Fixed16 turn = cosine >= 0 ? 2 * sine : sine < 0 ? -TURN_SPEED : TURN_SPEED;
    player->yaw = angle_wrap(angle_wrap(player->yaw) + int_clamp(turn, -TURN_SPEED, TURN_SPEED));
    player->pitch -= int_clamp(player->pitch, -TURN_SPEED / 2, TURN_SPEED / 2);
    return int_max(fixed_multiply(stride, cosine, 16), stride / SLOWEST);
}

/* Spreads the turn over the rest of the way, or the way over the turn if that takes longer.
 * Returns how many ticks are left, with this one. */
static int32_t look_as_told(Player *player, const Stop *stop, Fixed16 distance)
{
    Fixed16 turn = angle_between(player->yaw, stop->pose.yaw);
    Fixed16 tilt = stop->pose.pitch - player->pitch;
    int32_t ticks =
        1 + int_max(distance / stride_of(stop), int_max(int_abs(turn), int_abs(tilt)) / TURN_SPEED);
    player->yaw = angle_wrap(angle_wrap(player->yaw) + turn / ticks);
    player->pitch += tilt / ticks;
    return ticks;
}

/* Returns whether it made headway. */
static bool travel(Player *player, const TraceContext *trace, Vector move, bool walks)
{
    Motion *motion = &player->motion;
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

Progress guide_tick(Guide *guide, Player *player, const TraceContext *trace, Doors *doors)
{
    const Stop *stop = &guide->stop;
    player->flying = !guide->is_on_ground;
    bool is_clear = player_take_footing(player, trace);
    player->flying = false;
    player->eye_lag = 0;
    if (!is_clear || guide->patience <= 0 || guide->deadline-- <= 0)
        return PROGRESS_LOST;
    Vector way = vector_subtract(stop->pose.position, player->motion.position);
    Vector across = vector_make(way.x, way.y, 0);
    bool walks = guide->is_on_ground && motion_is_grounded(&player->motion) &&
                 int_abs(way.z) / 2 <= vector_length(across) / 3 * 2 + trace->body.step;
    way = walks ? across : way;
    if (open_doors(doors, trace, player->motion.position, way)) {
        guide->patience--;
        return PROGRESS_GOING;
    }
    Fixed16 distance = vector_length(way), stride = stride_of(stop);
    bool is_last = distance <= stride;
    if (stop->looks_ahead && !is_last) {
        stride = look_ahead(player, way, stride);
    } else if (stop->looks_ahead) {
        stride = distance;
    } else {
        int32_t ticks = look_as_told(player, stop, distance);
        stride = distance / ticks;
        is_last = ticks == 1;
    }
    if (!travel(player, trace, vector_scale_nearest(vector_unit(way), stride, 30), walks) &&
        distance > stride_of(stop))
        guide->patience -= WALL_IMPATIENCE;
    return is_last ? PROGRESS_ARRIVED : PROGRESS_GOING;
}
