#include "app/viewer/tour/tour.h"

#include "data/base/ticks.h"

static bool has_own_stops(const Tour *tour)
{
    return kl_level_tour_stop(tour->level, 0, &(kl_tour_stop){0});
}

static void head_for(Tour *tour, uint32_t index)
{
    const kl_level_info level = kl_level_describe(tour->level);
    tour->index = index % (uint32_t)(level.tour_stops ? level.tour_stops : SCOUT_STOPS);
    if (!kl_level_tour_stop(tour->level, (int32_t)tour->index, &tour->stop))
        tour->stop = tour->index ? scout_next(&tour->scout, tour->world)
                                 : scout_begin(&tour->scout, tour->world, &level);
    kl_goal goal = {tour->stop.eye, tour->stop.speed, tour->stop.looks_ahead};
    kl_body_head_for(tour->world, tour->body, &goal);
    tour->stop.eye = goal.eye;
    tour->has_arrived = false;
}

static void arrive(Tour *tour)
{
    tour->has_arrived = true;
    tour->ticks_to_wait = ticks_of_seconds(tour->stop.wait);
}

static void cut_to_stop(Tour *tour)
{
    kl_body_place(tour->world, tour->body, tour->stop.eye);
    tour->eye = smooth_eye_at(tour->stop.eye);
    arrive(tour);
}

void tour_begin(Tour *tour, const kl_level *level, kl_world *world, kl_body body)
{
    tour->level = level;
    tour->world = world;
    tour->body = body;
    kl_body_set(world, body, KL_BODY_FLYING, false);
    head_for(tour, 0);
    cut_to_stop(tour);
}

bool tour_tick(Tour *tour)
{
    tour->eye.before = tour->eye.pose;
    if (tour->has_arrived && tour->ticks_to_wait-- <= 0)
        head_for(tour, tour->index + 1);
    if (!has_own_stops(tour))
        scout_tick(&tour->scout, tour->world);
    kl_progress progress = tour->has_arrived ? KL_GOING : KL_STUCK;
    if (!tour->has_arrived && !tour->stop.is_cut_to)
        kl_body_steer(tour->world, tour->body, &progress);
    if (progress == KL_STUCK) {
        cut_to_stop(tour);
        return true;
    }
    if (progress == KL_ARRIVED)
        arrive(tour);
    smooth_eye_tick(&tour->eye, tour->world, kl_body_eye(tour->world, tour->body, KL_ONE));
    return progress == KL_ARRIVED;
}

void tour_carry_over(Tour *tour, const kl_level *level, kl_world *world, bool is_under_way)
{
    tour->level = level;
    tour->world = world;
    tour->stop.caption = tour->stop.commands = ""; /* they were the older level's */
    if (!has_own_stops(tour)) { /* the older level may have had stops, and so no scout */
        const kl_level_info info = kl_level_describe(level);
        scout_begin(&tour->scout, world, &info);
        tour->scout.places[0] = vector_from_kl(tour->stop.eye.position);
    } else if (is_under_way && !tour->has_arrived) {
        head_for(tour, tour->index);
    }
}
