#include "app/viewer/tour/tour.h"

#include "app/viewer/checkpoint.h"
#include "app/viewer/console/console.h"
#include "app/viewer/state.h"

enum { IDLE_TICKS = 30 * TICKS_A_SECOND };

static void arrive(Game *game)
{
    Tour *tour = game->tour;
    const Stop *stop = &tour->guide.stop;
    tour->has_arrived = true;
    tour->ticks_to_wait = ticks_of_seconds(stop->wait);
    if (tour->stop == 0 && tour->has_checkpoint) {
        tour->lap++;
        checkpoint_restore(game);
        return;
    }
    if (stop->caption)
        hud_notice(&game->hud, game->level->names + stop->caption, tour->ticks_to_wait);
    console_run_for_level(game, game->level->names + stop->command);
}

static void cut(Game *game)
{
    Tour *tour = game->tour;
    player_place(&game->player, tour->guide.stop.pose);
    tour->steady = steady_at(player_pose(&game->player));
    arrive(game);
}

static void head_for(Game *game, uint32_t index)
{
    Tour *tour = game->tour;
    const Level *level = game->level;
    tour->stop = index % (level->stop_count ? level->stop_count : SCOUT_STOPS);
    Stop stop = level->stop_count ? level->stops[tour->stop]
                : tour->stop      ? scout_next(&tour->scout, &game->trace)
                                  : scout_begin(&tour->scout, &game->trace);
    tour->guide = guide_begin(&stop, &game->player, &game->trace);
    tour->has_arrived = false;
}

static void lead(Game *game)
{
    game->tour->state = TOUR_LEADING;
    game->player.flying = false;
    head_for(game, 0);
    cut(game);
    game->pose_before = game_pose(game);
}

void tour_start(Game *game)
{
    game->tour->has_checkpoint = false;
    game->hud.page = PAGE_NONE;
    lead(game);
}

void tour_end(Game *game)
{
    if (game->tour->state == TOUR_LEADING)
        player_place(&game->player, game->tour->steady.eye);
    game->tour->state = TOUR_OFF;
}

void tour_keep_checkpoint(Game *game)
{
    if (!game->tour->has_checkpoint)
        checkpoint_save(game);
    game->tour->has_checkpoint = true;
}

void tour_take_over(Game *game, const Tour *old)
{
    Tour *tour = game->tour;
    *tour = *old;
    tour->has_checkpoint = true;
    if (!game->level->stop_count) { /* the old level may have had stops, and so no scout */
        scout_begin(&tour->scout, &game->trace);
        tour->scout.places[0] = old->guide.stop.pose.position;
    }
    if (game->level->stop_count && old->state == TOUR_LEADING && !old->has_arrived)
        head_for(game, old->stop);
    else /* they are places in the old level's names */
        tour->guide.stop.caption = tour->guide.stop.command = 0;
}

void tour_heed(Game *game, const Controls *controls)
{
    bool is_in_use = controls->held || controls->pressed || controls->mouse_x ||
                     controls->mouse_y || controls->typed[0];
    if (game->tour->state == TOUR_OFF || !is_in_use)
        return;
    tour_keep_checkpoint(game);
    if (game->tour->state == TOUR_LEADING)
        hud_show_keys(&game->hud);
    tour_end(game);
    game->tour->state = TOUR_ASIDE;
    game->tour->ticks_to_wait = IDLE_TICKS;
}

void tour_bide(Game *game)
{
    if (game->tour->state == TOUR_ASIDE && --game->tour->ticks_to_wait <= 0)
        lead(game);
}

bool tour_tick(Game *game)
{
    Tour *tour = game->tour;
    tour_keep_checkpoint(game);
    if (tour->has_arrived && tour->ticks_to_wait-- <= 0)
        head_for(game, tour->stop + 1);
    if (game->level->stop_count == 0)
        scout_tick(&tour->scout, &game->trace);
    if (!tour->has_arrived) {
        Progress progress = tour->guide.stop.is_cut_to ? PROGRESS_LOST
                                                       : guide_tick(&tour->guide, &game->player,
                                                                    &game->trace, &game->doors);
        if (progress == PROGRESS_LOST) {
            cut(game);
            return false;
        }
        if (progress == PROGRESS_ARRIVED)
            arrive(game);
    }
    steady_tick(&tour->steady, &game->trace, player_pose(&game->player));
    return true;
}
