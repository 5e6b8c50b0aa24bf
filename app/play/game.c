#include "app/play/angles.h"
#include "app/play/deeds.h"
#include "app/play/pools.h"
#include "app/play/readout.h"
#include "app/play/state.h"
#include "app/play/text.h"
#include "data/level/level_check.h"
#include "data/math/hash.h"
#include "render/palette.h"

Game *game_create(Arena *arena, const Level *level)
{
    Lamps *lamps = lamps_create(arena, level);
    Vicinity *vicinity = vicinity_create(arena, level);
    Tour *tour = ARENA_TAKE(arena, Tour, 1);
    size_t unsaved = arena->used;
    Game *game = ARENA_TAKE(arena, Game, 1);
    Doors doors;
    Dimmers dimmers;
    dimmers_create(&dimmers, arena, level, lamps);
    Triggers triggers;
    triggers_create(&triggers, arena, level);
    doors_create(&doors, arena, level);
    Checkpoint checkpoint = {.size = arena->used - unsaved};
    checkpoint.copy = arena_take(arena, checkpoint.size, 1);
    if (!checkpoint.copy)
        return NULL;
    *game = (Game){.level = level,
                   .lamps = lamps,
                   .dimmers = dimmers,
                   .air = {level->summary->fog, level->summary->horizon, level->summary->fog_colour,
                           .rain = FIXED16(level->summary->rain) / 100},
                   .doors = doors,
                   .triggers = triggers,
                   .course = {level, vicinity, doors.stands, THE_WORLD, level->summary->body},
                   .hud = hud_create(level->names + level->summary->title),
                   .mode = VIEW_LIT,
                   .tour = tour,
                   .checkpoint = checkpoint,
                   .next_level = NO_LEVEL,
                   .shown = {[LAYER_MOVERS] = true, [LAYER_OBJECTS] = true, [LAYER_FLARES] = true}};
    game->sun = sun_create(&game->dimmers);
    game_place(game, level->summary->start);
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

static void simulate(Game *game, const Controls *controls)
{
    Player *player = &game->player;
    bool was_flying = player->flying;
    bool is_touring = game->tour->state == TOUR_LEADING;
    game->pose_before = game_pose(game);
    Vector from = player->motion.position;
    if (!(is_touring ? tour_tick(game) : player_tick(player, &game->course, controls))) {
        from = player->motion.position;
        game->pose_before = game_pose(game);
        if (!is_touring)
            game_notice(game, "back at the start");
    }
    dimmers_advance(&game->dimmers, ++game->ticks * (1000 / TICKS_A_SECOND));
    sun_tick(&game->sun, &game->dimmers);
    if (player->flying != was_flying)
        game_notice(game, player->flying ? "flying" : "walking");
    triggers_sense(&game->triggers, player, &game->course,
                   vector_subtract(player->motion.position, from),
                   controls->pressed & action_bit(ACTION_USE));
    triggers_act(&game->triggers, deeds_do, game);
    doors_tick(&game->doors, player, &game->course);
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

static void push_sun(Game *game, int32_t way)
{
    enum { HOURS_A_SECOND = 2 };
    sun_set(&game->sun, &game->dimmers,
            game->sun.hours + way * (HOURS_A_SECOND * FIXED24_ONE / TICKS_A_SECOND));
    int32_t minutes = fixed_multiply(game->sun.hours, 60, 24);
    char text[] = "sun 00:00";
    const int32_t digits[] = {minutes / 600, minutes / 60 % 10, 0, minutes % 60 / 10, minutes % 10};
    for (int i = 0; i < 5; i++)
        text[4 + i] = (char)(text[4 + i] + digits[i]);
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
    text_write(&writer, hundredths % 100 < 10 ? ".0" : ".");
    text_write_whole(&writer, hundredths % 100);
    text_write(&writer, " ms  at ");
    Pose pose = game_pose(game);
    text_write_pose(&writer,
                    (Pose){vector_scale(vector_scale_nearest(pose.position, 1, 16), FIXED16_ONE, 0),
                           pose.yaw & -FIXED16_ONE, pose.pitch & -FIXED16_ONE});
}

void game_advance(Game *game, const Controls *controls, bool forced)
{
    tour_heed(game, controls);
    tour_bide(game);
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
    hud_tick(&game->hud);
    if (forced || !game->paused)
        simulate(game, controls);
}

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
    View view = {.pose = rewind_pose(game_pose(game), game->pose_before, FIXED16_ONE - blend),
                 .mode = game->mode,
                 .brightness = game->brightness,
                 .openness = game->shown[LAYER_MOVERS] ? doors_openness(&game->doors, blend) : NULL,
                 .removed = game->doors.removed,
                 .milliseconds =
                     game->ticks ? (game->ticks - 1) * (1000 / TICKS_A_SECOND) +
                                       (uint32_t)fixed_multiply(blend, 1000 / TICKS_A_SECOND, 16)
                                 : 0,
                 .hides_objects = !game->shown[LAYER_OBJECTS],
                 .overlay_context = &game->hud};
    view.air = pool_air(&game->course, view.pose.position, game->air);
    beams_light_view(&game->beams, &game->dimmers, sun_light_view(&game->sun, &view), &view);
    if (!game->shown[LAYER_FLARES])
        view.flare_count = 0;
    Writer writer = text_writer(game->hud.readout, sizeof game->hud.readout);
    if (game->shown[LAYER_READOUT])
        readout_write(&writer, game, &view, HUD_READOUT_LAMPS);
    view.overlay = hud_is_blank(&game->hud) ? NULL : hud_draw;
    return view;
}

uint32_t game_fingerprint(const Game *game, const View *view)
{
    View still = *view;
    still.milliseconds = 0;
    uint32_t hash = hash_bytes(0, &still, sizeof still);
    hash = hash_bytes(hash, view->travellers, view->traveller_count * sizeof(Traveller));
    hash = hash_bytes(hash, view->flares, view->flare_count * sizeof(Flare));
    hash = hash_bytes(hash, view->removed, game->level->mover_count * sizeof(bool));
    if (view->openness)
        hash = hash_bytes(hash, view->openness, game->level->mover_count * sizeof(Fixed16));
    return view->overlay ? hash_bytes(hash, &game->hud, sizeof game->hud) : hash;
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
