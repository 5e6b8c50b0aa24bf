#include "app/viewer/checkpoint.h"

#include "app/viewer/touring.h"

void checkpoint_save(Viewer *viewer)
{
    Checkpoint *checkpoint = &viewer->checkpoint;
    kl_world_save(viewer->world, checkpoint->world, checkpoint->world_size);
    checkpoint->shown = viewer->shown;
}

void checkpoint_restore(Viewer *viewer, const Checkpoint *checkpoint, kl_restore how)
{
    kl_world_restore(viewer->world, checkpoint->world, checkpoint->world_size, how);
    const Hud hud = viewer->shown.hud;
    viewer->shown = checkpoint->shown;
    viewer->shown.hud.level_list = hud.level_list;
    if (how == KL_RESTORE_KEEP_BODIES) {
        viewer->shown.hud.prompt = hud.prompt;
        __builtin_memcpy(viewer->shown.hud.banner, hud.banner, sizeof hud.banner);
    }
}

void viewer_take_over(Viewer *viewer, Viewer *older)
{
    touring_keep_checkpoint(viewer);
    checkpoint_save(older);
    checkpoint_restore(viewer, &older->checkpoint, KL_RESTORE_ALL);
    viewer->shown.hud.title_ticks = 0;
    if (viewer->shown.hud.page == PAGE_LEVELS)
        viewer->shown.hud.page = PAGE_NONE;
    viewer->touring = older->touring;
    viewer->touring.has_checkpoint = true;
    if (viewer->touring.state != TOUR_OFF)
        tour_carry_over(&viewer->touring.tour, viewer->level, viewer->world,
                        viewer->touring.state == TOUR_LEADING);
}
