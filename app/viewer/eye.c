/* The camera: the player's view, interpolated between one tick and the next. */
#include "app/viewer/hud/readout.h"
#include "app/viewer/state.h"

kl_pose viewer_eye(const Viewer *viewer, kl_fixed blend)
{
    const SmoothEye *toured = &viewer->touring.tour.eye;
    return viewer->touring.state == TOUR_LEADING
               ? kl_pose_blend(toured->before, toured->pose, blend)
               : kl_body_eye(viewer->world, viewer->player, blend);
}

static kl_light hand_lamp(kl_pose eye)
{
    return (kl_light){eye.position, kl_direction(eye.yaw, eye.pitch), KL_FIXED(720),
                      .colour = {400, 370, 300}};
}

static void update_hud(Viewer *viewer, const kl_view *view)
{
    Presentation *shown = &viewer->shown;
    shown->hud.paused = shown->is_paused;
    shown->hud.is_shown = shown->shows[SHOW_HUD];
    shown->hud.is_touring = viewer->touring.state == TOUR_LEADING;
    Writer writer = text_writer(shown->hud.readout, sizeof shown->hud.readout);
    if (shown->shows[SHOW_READOUT])
        readout_write(&writer, viewer->world, view, HUD_READOUT_LAMPS);
}

kl_view viewer_view(Viewer *viewer, kl_fixed blend)
{
    const Presentation *shown = &viewer->shown;
    blend = shown->is_paused ? KL_ONE : blend;
    kl_view view = kl_world_view(viewer->world, viewer_eye(viewer, blend), blend);
    view.mode = shown->mode;
    view.brightness = shown->brightness;
    view.hidden = (shown->shows[SHOW_MOVERS] ? 0 : KL_HIDE_MOVERS) |
                  (shown->shows[SHOW_OBJECTS] ? 0 : KL_HIDE_MODELS);
    if (!shown->shows[SHOW_FLARES])
        view.flare_count = 0;
    if (shown->has_hand_lamp)
        kl_view_add_light(&view, hand_lamp(view.eye));
    update_hud(viewer, &view);
    return view;
}

void viewer_draw_hud(const Viewer *viewer, kl_renderer *renderer, Writer *caption)
{
    if (caption) {
        hud_write_text(&viewer->shown.hud, caption);
        hud_draw_crosshair(&viewer->shown.hud, renderer);
    } else {
        hud_draw(&viewer->shown.hud, renderer);
    }
}
