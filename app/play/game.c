#include "app/play/state.h"
#include "app/play/text.h"
#include "data/level/level_check.h"
#include "data/math/hash.h"
#include "render/palette.h"

Game *game_create(Arena *arena, const Level *level)
{
    Game *game = ARENA_TAKE(arena, Game, 1);
    Lamps *lamps = lamps_create(arena, level);
    Vicinity *vicinity = vicinity_create(arena, level);
    Doors doors;
    if (!doors_create(&doors, arena, level))
        return NULL;
    *game = (Game){.level = level,
                   .lamps = lamps,
                   .doors = doors,
                   .course = {level, vicinity, doors.stands, THE_WORLD, QUAKE_BODY},
                   .hud = hud_create(level->names + level->summary->title),
                   .mode = VIEW_LIT,
                   .shown = {[LAYER_MOVERS] = true, [LAYER_OBJECTS] = true}};
    game_place(game, level->summary->start);
    return game;
}

bool game_place(Game *game, Pose pose)
{
    if (!check_position(pose.position))
        return false;
    player_place(&game->player, pose);
    game->pose_before = pose;
    return true;
}

static void simulate(Game *game, const Controls *controls)
{
    Player *player = &game->player;
    bool was_flying = player->flying;
    game->pose_before = player_pose(player);
    if (!player_tick(player, &game->course, controls)) {
        game->pose_before = player_pose(player);
        game_notice(game, "back at the start");
    }
    if (player->flying != was_flying)
        game_notice(game, player->flying ? "flying" : "walking");
    doors_tick(&game->doors, player, &game->course, controls->pressed & action_bit(ACTION_USE));
}

void game_set_brightness(Game *game, int32_t brightness)
{
    game->brightness = int_clamp(brightness, -BRIGHTNESS_LIMIT, BRIGHTNESS_LIMIT);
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

static void tick(Game *game, const Controls *controls, bool forced)
{
    if (controls->pressed & action_bit(ACTION_ESCAPE))
        game->over = true;
    if (controls->pressed & action_bit(ACTION_PAUSE))
        game->paused = !game->paused;
    if (controls->pressed & action_bit(ACTION_DARKER))
        step_brightness(game, -1);
    if (controls->pressed & action_bit(ACTION_BRIGHTER))
        step_brightness(game, 1);
    hud_tick(&game->hud);
    if (forced || !game->paused)
        simulate(game, controls);
}

void game_tick(Game *game, const Controls *controls)
{
    tick(game, controls, false);
}

void game_force_tick(Game *game, const Controls *controls)
{
    tick(game, controls, true);
}

/* Turns back from `now` toward `before`, the short way round. */
static Fixed16 rewind_angle(Fixed16 now, Fixed16 before, Fixed16 portion)
{
    Fixed16 turn = before % FIXED16(360) - now % FIXED16(360);
    turn = (turn + FIXED16(900)) % FIXED16(360) - FIXED16(180);
    return wide_saturate((int64_t)now + fixed_multiply(turn, portion, 16));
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
    return (View){
        .pose = rewind_pose(player_pose(&game->player), game->pose_before, FIXED16_ONE - blend),
        .mode = game->mode,
        .brightness = game->brightness,
        .openness = game->shown[LAYER_MOVERS] ? doors_openness(&game->doors, blend) : NULL,
        .overlay = game->shown[LAYER_HUD] ? hud_draw : NULL,
        .overlay_context = &game->hud};
}

uint32_t game_fingerprint(const Game *game, const View *view)
{
    View still = *view;
    still.milliseconds = 0;
    uint32_t hash = hash_bytes(0, &still, sizeof still);
    hash = hash_bytes(hash, view->travellers, view->traveller_count * sizeof(Traveller));
    hash = hash_bytes(hash, view->flares, view->flare_count * sizeof(Flare));
    if (view->openness)
        hash = hash_bytes(hash, view->openness, game->level->mover_count * sizeof(Fixed16));
    return view->overlay ? hash_bytes(hash, &game->hud, sizeof game->hud) : hash;
}

Lamps *game_lamps(Game *game)
{
    return game->lamps;
}

void game_show_hud(Game *game, bool shown)
{
    game->shown[LAYER_HUD] = shown;
}

void game_notice(Game *game, const char *text)
{
    hud_notice(&game->hud, text);
}

bool game_is_over(const Game *game)
{
    return game->over;
}
