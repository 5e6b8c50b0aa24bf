#include "app/viewer/shortcuts.h"

#include "app/viewer/state.h"

static void switch_nearest_lamp(Game *game)
{
    const Level *level = game->level;
    uint32_t nearest = level->lamp_count;
    int32_t least = INT32_MAX;
    for (uint32_t i = 0; i < level->lamp_count; i++) {
        if (level->lamps[i].kind != LAMP_POINT)
            continue;
        Vector way = vector_scale(
            vector_subtract(level->lamps[i].position, game->pose_before.position), 1, 17);
        if (vector_dot(way, way) < least) {
            least = (int32_t)vector_dot(way, way);
            nearest = i;
        }
    }
    if (nearest == level->lamp_count)
        return;
    bool was_on = dimmers_level(&game->dimmers, nearest) > 0;
    dimmers_set_level(&game->dimmers, nearest, was_on ? 0 : FIXED16_ONE);
    char text[HUD_TEXT_SIZE];
    Writer writer = text_writer(text, sizeof text);
    text_write(&writer, "lamp #");
    text_write_whole(&writer, nearest + 1);
    text_write(&writer, was_on ? " off" : " on");
    game_notice(game, text);
}

static void step_brightness(Game *game, int32_t step)
{
    game_set_brightness(game, game->brightness + step);
    char text[HUD_TEXT_SIZE];
    Writer writer = text_writer(text, sizeof text);
    text_write(&writer, "brightness ");
    text_write_number(&writer, FIXED16(game->brightness));
    game_notice(game, text);
}

static void push_sun(Game *game, int32_t way)
{
    enum { HOURS_A_SECOND = 2 };
    sun_set(&game->sun, &game->dimmers,
            game->sun.hours + way * (HOURS_A_SECOND * FIXED24_ONE / TICKS_A_SECOND));
    int32_t minutes = fixed_multiply(game->sun.hours, 60, 24);
    char text[HUD_TEXT_SIZE];
    Writer writer = text_writer(text, sizeof text);
    text_write(&writer, "sun ");
    text_write_padded(&writer, minutes / 60, 2, '0');
    text_write(&writer, ":");
    text_write_padded(&writer, minutes % 60, 2, '0');
    game_notice(game, text);
}

/* They are written four times a second, so that they can be read. */
static void write_stats(Game *game)
{
    if (game->shown[LAYER_STATS] && game->hud.stats[0] &&
        (game->ticks % (TICKS_A_SECOND / 4) || game->paused))
        return;
    Writer writer = text_writer(game->hud.stats, sizeof game->hud.stats);
    if (!game->shown[LAYER_STATS])
        return;
    uint32_t hundredths = game->frame_microseconds / 10;
    text_write_whole(&writer, hundredths / 100);
    text_write(&writer, ".");
    text_write_padded(&writer, (int32_t)(hundredths % 100), 2, '0');
    text_write(&writer, " ms  at ");
    Pose pose = game_pose(game);
    text_write_pose(&writer,
                    (Pose){vector_scale(vector_scale_nearest(pose.position, 1, 16), FIXED16_ONE, 0),
                           pose.yaw & -FIXED16_ONE, pose.pitch & -FIXED16_ONE});
}

void shortcuts_obey(Game *game, const Controls *controls)
{
    if (controls->pressed & action_bit(ACTION_ESCAPE))
        game->over = true;
    if (controls->pressed & action_bit(ACTION_PAUSE))
        game->paused = !game->paused;
    if (controls->pressed & action_bit(ACTION_DARKER))
        step_brightness(game, -1);
    if (controls->pressed & action_bit(ACTION_BRIGHTER))
        step_brightness(game, 1);
    if (controls->pressed & action_bit(ACTION_HAND_LAMP))
        game->beams.has_hand_lamp = !game->beams.has_hand_lamp;
    if (controls->pressed & action_bit(ACTION_SWITCH))
        switch_nearest_lamp(game);
    if (controls->held & (action_bit(ACTION_EARLIER) | action_bit(ACTION_LATER)))
        push_sun(game, controls->held & action_bit(ACTION_LATER) ? 1 : -1);
    if (controls->pressed & action_bit(ACTION_STATS))
        game->shown[LAYER_STATS] = !game->shown[LAYER_STATS];
    if (controls->pressed & action_bit(ACTION_READOUT))
        game->shown[LAYER_READOUT] = !game->shown[LAYER_READOUT];
    write_stats(game);
}
