#include "tests/support/route.h"

#include <check.h>
#include <stdio.h>

#include "app/viewer/state.h"

enum { NEAR_ACROSS = 8, NEAR_UPRIGHT = 20, COUNTS_A_DEGREE = 16, LEG_TICKS = 30 * TICKS_A_SECOND };

const char *const GAIT_NAMES[GAIT_COUNT] = {"walk", "jump", "push", "ride", "use"};

static int32_t mouse_counts(double radians, Fixed16 degrees_now)
{
    return (int32_t)lrint(remainder(real_of_fixed(degrees_now) - radians * 180 / M_PI, 360) *
                          COUNTS_A_DEGREE);
}

/* Only a swimmer looks up or down. */
static Controls steer(const Player *player, Point way)
{
    double across = hypot(way.x, way.y);
    Controls controls = {
        .mouse_x = across > 1 ? mouse_counts(atan2(way.y, way.x), player->yaw) : 0,
        .mouse_y = mouse_counts(player->swimming ? atan2(way.z, across) : 0, player->pitch)};
    if (across > NEAR_ACROSS / 2.0 || player->swimming)
        controls.held = action_bit(ACTION_FORWARD);
    return controls;
}

static Point way_to(const Game *game, Point place)
{
    return point_subtract(place, point_of_vector(game->player.motion.position));
}

static bool ride(Game *game, Point place, int ticks)
{
    const Player *player = &game->player;
    for (; ticks > 0 && !player->flung && !game_is_over(game); ticks--) {
        Controls controls = steer(player, way_to(game, place));
        game_tick(game, &controls);
    }
    for (; ticks > 0 && !game_is_over(game); ticks--) {
        game_tick(game, &(Controls){0});
        if (vector_length(player->motion.velocity) == 0 &&
            (motion_is_grounded(&player->motion) || player->swimming))
            break;
    }
    return ticks > 0;
}

static bool use(Game *game, Point place)
{
    Point way = way_to(game, place);
    game_tick(game, &(Controls){.pressed = action_bit(ACTION_USE),
                                .mouse_x = mouse_counts(atan2(way.y, way.x), game->player.yaw),
                                .mouse_y = mouse_counts(atan2(way.z, hypot(way.x, way.y)),
                                                        game->player.pitch)});
    return true;
}

static bool walk(Game *game, Gait gait, Point place, int ticks)
{
    const Player *player = &game->player;
    Point before = {0};
    for (int tick = 0; tick < ticks && !game_is_over(game); tick++) {
        Point way = way_to(game, place);
        bool is_there = hypot(way.x, way.y) < NEAR_ACROSS && fabs(way.z) < NEAR_UPRIGHT &&
                        (motion_is_grounded(&player->motion) || player->swimming);
        if (gait == GAIT_PUSH ? tick == TICKS_A_SECOND : is_there)
            return true;
        Controls controls = steer(player, way);
        if (gait == GAIT_JUMP)
            controls.held |= action_bit(ACTION_RUN) | (tick == 0 ? action_bit(ACTION_JUMP) : 0);
        if (tick % (TICKS_A_SECOND / 2) == 0) {
            if (tick && point_length(point_subtract(way, before)) < NEAR_ACROSS)
                controls.pressed = action_bit(ACTION_USE);
            before = way;
        }
        game_tick(game, &controls);
    }
    return game_is_over(game);
}

bool route_go(Playground *playground, Gait gait, Point place, int ticks)
{
    Game *game = playground->game;
    return gait == GAIT_RIDE  ? ride(game, place, ticks)
           : gait == GAIT_USE ? use(game, place)
                              : walk(game, gait, place, ticks);
}

static bool follow_line(Playground *playground, char *line)
{
    for (int gait = 0; gait < GAIT_COUNT; gait++) {
        if (strncmp(line, GAIT_NAMES[gait], strlen(GAIT_NAMES[gait])) != 0)
            continue;
        Point place;
        line += strlen(GAIT_NAMES[gait]);
        for (int i = 0; i < 3; i++)
            place.axis[i] = strtod(line, &line);
        return route_go(playground, gait, place, LEG_TICKS);
    }
    if (strncmp(line, "wait ", strlen("wait ")) == 0)
        playground_do(playground, "wait %f", strtod(line + strlen("wait "), NULL));
    else
        return line[0] == '#';
    return true;
}

void route_follow(Playground *playground, const char *path, const char *next_level)
{
    playground_offer_level(playground, next_level);
    FILE *file = fopen(path, "r");
    ck_assert_msg(file, "%s cannot be read", path);
    char line[256];
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        bool followed = follow_line(playground, line);
        Point eye = playground_eye(playground);
        ck_assert_msg(followed, "%s:%d: held up at %.0f %.0f %.0f", path, number, eye.x, eye.y,
                      eye.z);
        ck_assert(!playground->game->player.flying);
    }
    fclose(file);
    ck_assert_msg(game_next_level(playground->game) == 0, "%s: no exit was reached", path);
}
