#include "app/play/state.h"
#include "data/level/level_check.h"

Game *game_create(Arena *arena, const Level *level)
{
    Game *game = ARENA_TAKE(arena, Game, 1);
    Lamps *lamps = lamps_create(arena, level);
    Doors doors;
    if (!doors_create(&doors, arena, level))
        return NULL;
    *game = (Game){.level = level,
                   .lamps = lamps,
                   .doors = doors,
                   .course = {level, doors.stands, THE_WORLD, QUAKE_BODY},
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

static void tick(Game *game, const Controls *controls, bool forced)
{
    if (controls->pressed & action_bit(ACTION_ESCAPE))
        game->over = true;
    if (controls->pressed & action_bit(ACTION_PAUSE))
        game->paused = !game->paused;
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
        .openness = game->shown[LAYER_MOVERS] ? doors_openness(&game->doors, blend) : NULL,
        .overlay = game->shown[LAYER_HUD] ? hud_draw : NULL,
        .overlay_context = &game->hud};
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
