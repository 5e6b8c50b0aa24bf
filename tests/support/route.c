#include "tests/support/route.h"

#include <check.h>
#include <stdio.h>

enum { NEAR_ACROSS = 8, NEAR_UPRIGHT = 20, COUNTS_A_DEGREE = 16, LEG_TICKS = 30 * TICKS_A_SECOND };

const char *const GAIT_NAMES[GAIT_COUNT] = {"walk", "jump", "push", "ride", "use"};

static int32_t mouse_counts(double radians, Fixed16 degrees_now)
{
    return (int32_t)lrint(remainder(real_of_fixed(degrees_now) - radians * 180 / M_PI, 360) *
                          COUNTS_A_DEGREE);
}

/* Only a swimmer looks up or down. */
static kl_input steer(const Body *player, Point way)
{
    double across = hypot(way.x, way.y);
    kl_input input = {
        .mouse_x = across > 1 ? mouse_counts(atan2(way.y, way.x), player->yaw) : 0,
        .mouse_y = mouse_counts(player->is_swimming ? atan2(way.z, across) : 0, player->pitch)};
    if (across > NEAR_ACROSS / 2.0 || player->is_swimming)
        input.held = KL_ACTION_FORWARD;
    return input;
}

static Point way_to(const Viewer *viewer, Point place)
{
    return point_subtract(place, point_of_vector(viewer_body(viewer)->motion.position));
}

static bool ride(Viewer *viewer, Point place, int ticks)
{
    const Body *player = viewer_body(viewer);
    for (; ticks > 0 && !player->is_flung && !viewer_is_over(viewer); ticks--) {
        kl_input input = steer(player, way_to(viewer, place));
        viewer_tick(viewer, &input);
    }
    for (; ticks > 0 && !viewer_is_over(viewer); ticks--) {
        viewer_tick(viewer, &(kl_input){0});
        if (vector_length(player->motion.velocity) == 0 &&
            (motion_is_grounded(&player->motion) || player->is_swimming))
            break;
    }
    return ticks > 0;
}

static bool use(Viewer *viewer, Point place)
{
    Point way = way_to(viewer, place);
    viewer_tick(viewer,
                &(kl_input){.pressed = KL_ACTION_USE,
                            .mouse_x = mouse_counts(atan2(way.y, way.x), viewer_body(viewer)->yaw),
                            .mouse_y = mouse_counts(atan2(way.z, hypot(way.x, way.y)),
                                                    viewer_body(viewer)->pitch)});
    return true;
}

static bool walk(Viewer *viewer, Gait gait, Point place, int ticks)
{
    const Body *player = viewer_body(viewer);
    Point before = {0};
    for (int tick = 0; tick < ticks && !viewer_is_over(viewer); tick++) {
        Point way = way_to(viewer, place);
        bool is_there = hypot(way.x, way.y) < NEAR_ACROSS && fabs(way.z) < NEAR_UPRIGHT &&
                        (motion_is_grounded(&player->motion) || player->is_swimming);
        if (gait == GAIT_PUSH ? tick == TICKS_A_SECOND : is_there)
            return true;
        kl_input input = steer(player, way);
        if (gait == GAIT_JUMP)
            input.held |= KL_ACTION_RUN | (tick == 0 ? KL_ACTION_JUMP : 0);
        if (tick % (TICKS_A_SECOND / 2) == 0) {
            if (tick && point_length(point_subtract(way, before)) < NEAR_ACROSS)
                input.pressed = KL_ACTION_USE;
            before = way;
        }
        viewer_tick(viewer, &input);
    }
    return viewer_is_over(viewer);
}

bool route_go(Playground *playground, Gait gait, Point place, int ticks)
{
    Viewer *viewer = playground->viewer;
    return gait == GAIT_RIDE  ? ride(viewer, place, ticks)
           : gait == GAIT_USE ? use(viewer, place)
                              : walk(viewer, gait, place, ticks);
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
        ck_assert(!viewer_body(playground->viewer)->is_flying);
    }
    fclose(file);
    ck_assert_msg(viewer_next_level(playground->viewer) == 0, "%s: no exit was reached", path);
}
