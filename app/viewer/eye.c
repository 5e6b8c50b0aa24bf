/* What the player sees, between one tick and the next. */
#include "app/viewer/hud/readout.h"
#include "app/viewer/pools.h"
#include "app/viewer/state.h"
#include "data/math/angles.h"
#include "data/math/hash.h"

/* Turns back from `now` toward `before`, the short way round. */
static Fixed16 rewind_angle(Fixed16 now, Fixed16 before, Fixed16 portion)
{
    return wide_saturate((int64_t)now + fixed_multiply(angle_between(now, before), portion, 16));
}

static Pose rewind_pose(Pose now, Pose before, Fixed16 portion)
{
    Vector back = vector_scale(vector_subtract(before.position, now.position), portion, 16);
    return (Pose){vector_add(now.position, back), rewind_angle(now.yaw, before.yaw, portion),
                  rewind_angle(now.pitch, before.pitch, portion)};
}

View game_view(Game *game, Fixed16 blend)
{
    blend = game->paused ? FIXED16_ONE : int_clamp(blend, 0, FIXED16_ONE);
    game->hud.paused = game->paused;
    game->hud.is_shown = game->shown[LAYER_HUD];
    game->hud.is_touring = game->tour->state == TOUR_LEADING;
    View view = {
        .pose = rewind_pose(game_pose(game), game->pose_before, FIXED16_ONE - blend),
        .mode = game->mode,
        .brightness = game->brightness,
        .mover_positions = game->shown[LAYER_MOVERS] ? doors_positions(&game->doors, blend) : NULL,
        .removed = game->doors.removed,
        .milliseconds = game->ticks ? (game->ticks - 1) * (1000 / TICKS_A_SECOND) +
                                          (uint32_t)fixed_multiply(blend, 1000 / TICKS_A_SECOND, 16)
                                    : 0,
        .hides_objects = !game->shown[LAYER_OBJECTS],
        .overlay_context = &game->hud};
    view.air = liquid_air(&game->trace, view.pose.position, game->air);
    beams_light_view(&game->beams, &game->dimmers, sun_light_view(&game->sun, &view), &view);
    if (!game->shown[LAYER_FLARES])
        view.flare_count = 0;
    Writer writer = text_writer(game->hud.readout, sizeof game->hud.readout);
    if (game->shown[LAYER_READOUT])
        readout_write(&writer, game, &view, HUD_READOUT_LAMPS);
    view.overlay = hud_is_blank(&game->hud) ? NULL : hud_draw;
    return view;
}

void game_spell_hud(const Game *game, View *view, Writer *writer)
{
    hud_spell(&game->hud, writer);
    view->overlay = view->overlay ? hud_draw_crosshair : NULL;
}

uint32_t game_fingerprint(const Game *game, const View *view)
{
    View still = *view;
    still.milliseconds = 0;
    uint32_t hash = hash_bytes(0, &still, sizeof still);
    hash = hash_bytes(hash, view->dynamic_lamps, view->dynamic_lamp_count * sizeof(DynamicLamp));
    hash = hash_bytes(hash, view->flares, view->flare_count * sizeof(Flare));
    hash = hash_bytes(hash, view->removed, game->level->mover_count * sizeof(bool));
    if (view->mover_positions)
        hash = hash_bytes(hash, view->mover_positions, game->level->mover_count * sizeof(Fixed16));
    return view->overlay ? hash_bytes(hash, &game->hud, sizeof game->hud) : hash;
}
