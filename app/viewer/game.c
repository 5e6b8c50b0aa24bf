#include "app/viewer/deeds.h"
#include "app/viewer/shortcuts.h"
#include "app/viewer/state.h"
#include "data/level/level_check.h"
#include "render/view/palette.h"

/* A game that has only its arrays. */
static Game *take_game(Arena *arena, const Level *level, Lightmaps *lamps)
{
    Dimmers dimmers;
    Triggers triggers;
    Doors doors;
    dimmers_create(&dimmers, arena, level, lamps);
    triggers_create(&triggers, arena, level);
    doors_create(&doors, arena, level);
    Game *game = ARENA_TAKE(arena, Game, 1);
    if (game) {
        game->dimmers = dimmers;
        game->triggers = triggers;
        game->doors = doors;
    }
    return game;
}

Game *game_create(Arena *arena, const Level *level)
{
    Lightmaps *lamps = lightmaps_create(arena, level);
    Broadphase *broadphase = broadphase_create(arena, level);
    Tour *tour = ARENA_TAKE(arena, Tour, 1);
    Game *checkpoint = take_game(arena, level, lamps);
    Game *game = take_game(arena, level, lamps);
    if (!game)
        return NULL;
    *game = (Game){.level = level,
                   .lamps = lamps,
                   .dimmers = game->dimmers,
                   .air = {level->header->fog, level->header->horizon, level->header->fog_colour,
                           .rain = FIXED16(level->header->rain) / 100},
                   .doors = game->doors,
                   .triggers = game->triggers,
                   .trace = {level, broadphase, game->doors.mover_poses, THE_WORLD,
                             level->header->body_shape, level->header->gravity},
                   .hud = hud_create(level->names + level->header->title),
                   .mode = VIEW_LIT,
                   .tour = tour,
                   .checkpoint = checkpoint,
                   .next_level = NO_LEVEL,
                   .shown = {[LAYER_MOVERS] = true, [LAYER_OBJECTS] = true, [LAYER_FLARES] = true}};
    game->sun = sun_create(&game->dimmers);
    game_place(game, level->header->start);
    return game;
}

bool game_place(Game *game, Pose pose)
{
    if (!check_position(pose.position))
        return false;
    if (game->tour->state == TOUR_LEADING)
        tour_end(game);
    player_place(&game->player, pose);
    game->pose_before = pose;
    return true;
}

Pose game_pose(const Game *game)
{
    return game->tour->state == TOUR_LEADING ? game->tour->steady.eye : player_pose(&game->player);
}

static void simulate(Game *game, const Controls *controls)
{
    Player *player = &game->player;
    bool was_flying = player->flying;
    bool is_touring = game->tour->state == TOUR_LEADING;
    game->pose_before = game_pose(game);
    Vector from = player->motion.position;
    if (!(is_touring ? tour_tick(game) : player_tick(player, &game->trace, controls))) {
        from = player->motion.position;
        game->pose_before = game_pose(game);
        if (!is_touring)
            game_notice(game, "back at the start");
    }
    dimmers_advance(&game->dimmers, ++game->ticks * (1000 / TICKS_A_SECOND));
    sun_tick(&game->sun, &game->dimmers);
    if (player->flying != was_flying)
        game_notice(game, player->flying ? "flying" : "walking");
    triggers_sense(&game->triggers, player, &game->trace,
                   vector_subtract(player->motion.position, from),
                   controls->pressed & action_bit(ACTION_USE));
    triggers_act(&game->triggers, actions_do, game);
    doors_tick(&game->doors, player, &game->trace);
}

void game_set_brightness(Game *game, int32_t brightness)
{
    game->brightness = int_clamp(brightness, -BRIGHTNESS_LIMIT, BRIGHTNESS_LIMIT);
}

void game_advance(Game *game, const Controls *controls, bool forced)
{
    tour_heed(game, controls);
    tour_bide(game);
    shortcuts_obey(game, controls);
    hud_tick(&game->hud);
    if (forced || !game->paused)
        simulate(game, controls);
}

Fixed24 game_hour(const Game *game)
{
    return game->sun.hours;
}

void game_set_hour(Game *game, Fixed24 hours)
{
    sun_set(&game->sun, &game->dimmers, hours);
}

int32_t game_tour_lap(const Game *game)
{
    return game->tour->state == TOUR_LEADING && !game->paused ? game->tour->lap : NO_LAP;
}

Lightmaps *game_lightmaps(Game *game)
{
    return game->lamps;
}

void game_show_hud(Game *game, bool shown)
{
    game->shown[LAYER_HUD] = shown;
}

void game_notice(Game *game, const char *text)
{
    hud_notice(&game->hud, text, 0);
}

void game_set_banner(Game *game, const char *text)
{
    Writer writer = text_writer(game->hud.banner, sizeof game->hud.banner);
    text_write(&writer, text);
}

void game_still_flicker(Game *game, bool stilled)
{
    game->dimmers.is_stilled = stilled;
    dimmers_advance(&game->dimmers, game->dimmers.milliseconds);
}

void game_stir_lamps(Game *game, uint32_t step)
{
    for (uint32_t i = 0; i < game->dimmers.count; i++)
        dimmers_set_level(&game->dimmers, i,
                          FIXED16_ONE - (Fixed16)((7 * step + 13 * i) % 32) * (FIXED16_ONE / 128));
}

void game_stay(Game *game, const char *reason)
{
    game->over = false;
    game->next_level = NO_LEVEL;
    game->hud.page = PAGE_NONE;
    game_notice(game, reason);
}

void game_note_frame_time(Game *game, uint32_t microseconds)
{
    game->frame_microseconds =
        game->frame_microseconds ? (7 * game->frame_microseconds + microseconds) / 8 : microseconds;
}

bool game_is_over(const Game *game)
{
    return game->over;
}
