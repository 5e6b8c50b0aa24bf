#include "app/viewer/tour/scout.h"

#include "app/viewer/pools.h"
#include "app/viewer/tour/guide.h"
#include "data/level/level_check.h"
#include "data/math/angles.h"
#include "data/math/hash.h"
#include "data/world/collision/ground.h"

#define STRIDE FIXED16(16)
#define LEAP FIXED16(384) /* the deepest drop that it takes */
#define FIRST_WAIT FIXED16(2)

enum {
    DIRECTIONS = 24,
    STRIDES = 28,     /* the longest walk that is tried */
    KEPT_BACK = 4,    /* strides, so as not to end with the nose to a wall */
    LEG_STRIDES = 14, /* the longest that is taken, so as not to pass every side door */
    STALE_LIMIT = 3,  /* legs in a row that lead to nothing new, before it looks elsewhere */
    LAMP_TRIES = 16,
    FAR_ENOUGH = 256 /* units from an earlier stop */
};

Stop scout_begin(Scout *scout, const TraceContext *trace)
{
    Pose start = trace->level->header->start;
    SweepHit ground = ground_find(trace, start.position, LEAP);
    start.position = ground.normal.z ? ground.end : start.position;
    start.yaw = angle_wrap(start.yaw);
    *scout = (Scout){{start.position}, 1, .yaw = start.yaw};
    return (Stop){start, FIXED16(STOP_SPEED_USUAL), FIRST_WAIT, .is_cut_to = true};
}

/* Returns false at a wall, a deep drop or deep water. Doors are no obstacle. */
static bool take_stride(TraceContext *trace, Motion *motion, Vector stride)
{
    Vector from = motion->position;
    for (int tries = 0; tries < 2; tries++) {
        *motion = (Motion){from, stride, UPWARD};
        ground_walk(trace, motion);
        Vector miss = vector_subtract(motion->position, vector_add(from, stride));
        if (int_abs(miss.x) + int_abs(miss.y) < FIXED16_ONE) {
            SweepHit ground = ground_find(trace, motion->position, LEAP);
            motion->position = ground.end;
            return ground.normal.z && check_position(ground.end) && !liquid_at(trace, ground.end);
        }
        trace->ignored = guide_door_ahead(trace, from, stride);
        if (trace->ignored == THE_WORLD)
            break;
    }
    return false;
}

/* In whole units, up to FAR_ENOUGH. */
static int32_t novelty(const Scout *scout, Vector place)
{
    int64_t least = (int64_t)FAR_ENOUGH * FAR_ENOUGH;
    for (uint32_t i = 0; i < scout->count; i++) {
        Vector way = vector_scale(vector_subtract(place, scout->places[i]), 1, 16);
        least = vector_dot(way, way) < least ? vector_dot(way, way) : least;
    }
    return (int32_t)wide_square_root((uint64_t)least);
}

void scout_tick(Scout *scout, const TraceContext *trace)
{
    if (scout->tried == DIRECTIONS)
        return;
    Fixed16 turn = scout->tried++ * FIXED16(360 / DIRECTIONS), yaw = angle_wrap(scout->yaw + turn);
    Vector stride = vector_scale(angle_heading(yaw), STRIDE, 30);
    Vector trail[STRIDES + 1] = {scout->places[scout->count - 1]};
    Motion motion = {.position = trail[0]};
    TraceContext open = *trace;
    int32_t length = 0;
    while (length < STRIDES && take_stride(&open, &motion, stride))
        trail[++length] = motion.position;
    int32_t taken = int_clamp(length - KEPT_BACK, length / 2, STRIDES);
    taken = int_min(taken, LEG_STRIDES);
    while (taken && !sweep_is_clear(trace, trail[taken]))
        taken += taken < length ? 1 : -taken;
    int32_t merit = (novelty(scout, trail[taken]) + novelty(scout, trail[length]) + 2 * length) *
                    (3 * FIXED16_ONE + (fixed_cosine(turn) >> 14));
    if (taken && merit > scout->merit) {
        scout->merit = merit;
        scout->best = (Pose){trail[taken], yaw, 0};
    }
}

static void settle_on(Scout *scout, Pose pose)
{
    scout->places[scout->count - 1] = pose.position;
    scout->yaw = pose.yaw;
    scout->tried = scout->merit = 0;
}

static void finish_trying(Scout *scout, const TraceContext *trace)
{
    while (scout->tried < DIRECTIONS)
        scout_tick(scout, trace);
}

/* Lamps hang where there is something to see. Returns false if it finds none over new ground. */
static bool find_lit_place(Scout *scout, const TraceContext *trace, Vector *place)
{
    const Level *level = trace->level;
    for (int i = 0; i < LAMP_TRIES && level->lamp_count; i++) {
        const Lamp *lamp = &level->lamps[hash_word(scout->count, (uint32_t)i) % level->lamp_count];
        if (lamp->kind != LAMP_POINT || !check_position(lamp->position))
            continue;
        SweepHit ground = ground_find(trace, lamp->position, LEAP);
        *place = ground.end;
        if (ground.normal.z && check_position(*place) && level_cell_at(level, *place) != NO_NODE &&
            !liquid_at(trace, *place) && novelty(scout, *place) == FAR_ENOUGH)
            return true;
    }
    return false;
}

/* With nowhere to go, it turns on the spot. */
Stop scout_next(Scout *scout, const TraceContext *trace)
{
    finish_trying(scout, trace);
    Stop stop = {scout->best, FIXED16(STOP_SPEED_USUAL), .looks_ahead = scout->merit > 0};
    if (!stop.looks_ahead)
        stop.pose =
            (Pose){scout->places[scout->count - 1], angle_wrap(scout->yaw + FIXED16(90)), 0};
    scout->stale = novelty(scout, stop.pose.position) < FAR_ENOUGH / 3 ? scout->stale + 1 : 0;
    Vector place;
    stop.is_cut_to = scout->stale >= STALE_LIMIT && scout->count < SCOUT_STOPS - STALE_LIMIT &&
                     find_lit_place(scout, trace, &place);
    scout->count++;
    if (stop.is_cut_to) {
        stop.pose.position = place;
        settle_on(scout, stop.pose);
        finish_trying(scout, trace);
        stop.pose.yaw = scout->best.yaw;
        scout->stale = 0;
    }
    settle_on(scout, stop.pose);
    return stop;
}
