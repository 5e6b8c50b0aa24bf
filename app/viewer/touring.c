#include "app/viewer/touring.h"

#include "app/viewer/checkpoint.h"
#include "app/viewer/console.h"
#include "app/viewer/state.h"

enum { IDLE_TICKS = 30 * KL_TICKS_A_SECOND };

static void arrive(Viewer *viewer)
{
    Touring *touring = &viewer->touring;
    const Tour *tour = &touring->tour;
    if (tour->index == 0 && touring->has_checkpoint) {
        touring->lap++;
        checkpoint_restore(viewer, &viewer->checkpoint, KL_RESTORE_KEEP_BODIES);
        return;
    }
    if (*tour->stop.caption)
        hud_notice(&viewer->shown.hud, tour->stop.caption, tour->ticks_to_wait);
    console_run_for_level(viewer, tour->stop.commands);
}

static void set_state(Viewer *viewer, TourState state)
{
    viewer->touring.state = state;
    kl_body_set(viewer->world, viewer->player, KL_BODY_PASSIVE, state == TOUR_LEADING);
}

static void lead(Viewer *viewer)
{
    set_state(viewer, TOUR_LEADING);
    tour_begin(&viewer->touring.tour, viewer->level, viewer->world, viewer->player);
    arrive(viewer);
}

void touring_start(Viewer *viewer)
{
    viewer->touring.has_checkpoint = false;
    viewer->shown.hud.page = PAGE_NONE;
    lead(viewer);
}

void touring_end(Viewer *viewer)
{
    if (viewer->touring.state == TOUR_LEADING)
        kl_body_place(viewer->world, viewer->player, viewer->touring.tour.eye.pose);
    set_state(viewer, TOUR_OFF);
}

void touring_keep_checkpoint(Viewer *viewer)
{
    if (!viewer->touring.has_checkpoint)
        checkpoint_save(viewer);
    viewer->touring.has_checkpoint = true;
}

void touring_heed(Viewer *viewer, const kl_input *input)
{
    bool is_in_use =
        input->held || input->pressed || input->mouse_x || input->mouse_y || input->typed[0];
    if (viewer->touring.state == TOUR_OFF || !is_in_use)
        return;
    touring_keep_checkpoint(viewer);
    if (viewer->touring.state == TOUR_LEADING)
        hud_show_keys(&viewer->shown.hud);
    touring_end(viewer);
    set_state(viewer, TOUR_ASIDE);
    viewer->touring.idle_ticks = 0;
}

void touring_wait(Viewer *viewer)
{
    if (viewer->touring.state == TOUR_ASIDE && ++viewer->touring.idle_ticks >= IDLE_TICKS)
        lead(viewer);
}

void touring_tick(Viewer *viewer)
{
    touring_keep_checkpoint(viewer);
    if (tour_tick(&viewer->touring.tour))
        arrive(viewer);
}
