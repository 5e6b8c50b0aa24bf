#include "app/viewer/tour/scout.h"

#include "data/math/angles.h"
#include "data/math/hash.h"

#define STRIDE FIXED16(16)
#define DEEPEST_DROP FIXED16(384)
#define SPEED FIXED16(100) /* units a second */
#define FIRST_WAIT FIXED16(2)

enum {
    DIRECTIONS = 24,
    STRIDES = 28,     /* in the longest walk that is tried */
    KEPT_BACK = 4,    /* strides, so as not to end with the nose to a wall */
    LEG_STRIDES = 14, /* in the longest leg that is taken, so as not to pass every side door */
    STALE_LIMIT = 3,  /* legs in a row that lead to nothing new, before it looks elsewhere */
    LAMP_TRIES = 16,
    FAR_ENOUGH = 256 /* units from an earlier stop */
};

static kl_tour_stop stop_at(Pose pose)
{
    return (kl_tour_stop){pose_to_kl(pose), SPEED, .caption = "", .commands = ""};
}

/* Lowers `place` on to the ground, if there is any near enough. */
static bool find_ground(const Scout *scout, kl_world *world, kl_vector *place)
{
    kl_hit hit;
    if (kl_trace_ground(world, &scout->shape, *place, DEEPEST_DROP, &hit) != KL_OK || !hit.normal.z)
        return false;
    *place = hit.point;
    return true;
}

static bool has_room(const Scout *scout, kl_world *world, kl_vector place)
{
    kl_hit hit;
    return kl_trace_box(world, &scout->shape, place, place, &hit) == KL_OK &&
           hit.kind != KL_HIT_INSIDE;
}

kl_tour_stop scout_begin(Scout *scout, kl_world *world, const kl_level_info *level)
{
    kl_pose start = level->start;
    start.yaw = angle_wrap(start.yaw);
    *scout = (Scout){level->player, level->baked_lamps, .count = 1, .yaw = start.yaw};
    find_ground(scout, world, &start.position);
    scout->places[0] = vector_from_kl(start.position);
    kl_tour_stop stop = stop_at(pose_from_kl(start));
    stop.wait = FIRST_WAIT;
    stop.is_cut_to = true;
    return stop;
}

/* The distance to the nearest earlier stop, in whole units, up to FAR_ENOUGH. */
static int32_t novelty(const Scout *scout, kl_vector place)
{
    int64_t least = (int64_t)FAR_ENOUGH * FAR_ENOUGH;
    for (uint32_t i = 0; i < scout->count; i++) {
        Vector way = vector_scale(vector_subtract(vector_from_kl(place), scout->places[i]), 1, 16);
        least = vector_dot(way, way) < least ? vector_dot(way, way) : least;
    }
    return (int32_t)wide_square_root((uint64_t)least);
}

/* Tries one direction. Going straight on has twice the merit of turning back. */
void scout_tick(Scout *scout, kl_world *world)
{
    if (scout->tried == DIRECTIONS)
        return;
    Fixed16 turn = scout->tried++ * FIXED16(360 / DIRECTIONS), yaw = angle_wrap(scout->yaw + turn);
    kl_vector stride = vector_to_kl(vector_scale(angle_heading(yaw), STRIDE, 30));
    kl_vector trail[STRIDES + 1] = {vector_to_kl(scout->places[scout->count - 1])};
    int32_t length = STRIDES;
    if (kl_trace_walk(world, &scout->shape, stride, DEEPEST_DROP, trail, &length) != KL_OK)
        return;
    int32_t taken = int_min(int_clamp(length - KEPT_BACK, length / 2, STRIDES), LEG_STRIDES);
    while (taken && !has_room(scout, world, trail[taken]))
        taken += taken < length ? 1 : -taken;
    int32_t merit = (novelty(scout, trail[taken]) + novelty(scout, trail[length]) + 2 * length) *
                    (3 * FIXED16_ONE + (fixed_cosine(turn) >> (30 - 16)));
    if (taken && merit > scout->merit) {
        scout->merit = merit;
        scout->best = (Pose){vector_from_kl(trail[taken]), yaw, 0};
    }
}

static void settle_on(Scout *scout, kl_pose pose)
{
    scout->places[scout->count - 1] = vector_from_kl(pose.position);
    scout->yaw = pose.yaw;
    scout->tried = scout->merit = 0;
}

static void finish_trying(Scout *scout, kl_world *world)
{
    while (scout->tried < DIRECTIONS)
        scout_tick(scout, world);
}

/* Lamps hang where there is something to see. Returns false if it finds none over new ground. */
static bool find_lit_place(Scout *scout, kl_world *world, kl_vector *place)
{
    for (uint32_t i = 0; i < LAMP_TRIES && scout->lamp_count; i++) {
        kl_lamp_state lamp;
        kl_lamp_get(world, (int32_t)(hash_word(scout->count, i) % (uint32_t)scout->lamp_count),
                    &lamp);
        *place = lamp.position;
        if (lamp.kind == KL_LAMP_POINT && find_ground(scout, world, place) &&
            kl_cell_at(world, *place) != KL_NONE && !kl_is_in_liquid(world, *place) &&
            novelty(scout, *place) == FAR_ENOUGH)
            return true;
    }
    return false;
}

/* With nowhere to go, the tour turns on the spot. */
kl_tour_stop scout_next(Scout *scout, kl_world *world)
{
    finish_trying(scout, world);
    const Pose turned = {scout->places[scout->count - 1], angle_wrap(scout->yaw + FIXED16(90)), 0};
    kl_tour_stop stop = stop_at(scout->merit > 0 ? scout->best : turned);
    stop.looks_ahead = scout->merit > 0;
    scout->stale = novelty(scout, stop.eye.position) < FAR_ENOUGH / 3 ? scout->stale + 1 : 0;
    kl_vector place;
    stop.is_cut_to = scout->stale >= STALE_LIMIT && scout->count < SCOUT_STOPS - STALE_LIMIT &&
                     find_lit_place(scout, world, &place);
    scout->count++;
    if (stop.is_cut_to) {
        stop.eye.position = place;
        settle_on(scout, stop.eye);
        finish_trying(scout, world);
        stop.eye.yaw = scout->best.yaw;
        scout->stale = 0;
    }
    settle_on(scout, stop.eye);
    return stop;
}
