/* Collision with the triangles of solid models and of terrain. */
#include "tests/support/playground.h"
#include "tests/support/shapes.h"
#include "tests/support/suite.h"

START_TEST(only_a_solid_instance_blocks)
{
    Scratch scratch = scratch_create();
    MapText map = playground_hall();
    map_text_entity(&map, "misc_model", "model=%s;origin=200 0 0;scale=-40 60 80;solid=%d",
                    shapes_cube(&scratch), _i);
    Playground *playground = playground_from_map(&map);
    playground_do(playground, "hold forward 2");
    double reached = playground_eye(playground).x;
    ck_assert_msg(_i ? fabs(reached - 144) < 0.01 : reached > 300, "at %f", reached);
    playground_free(playground);
    scratch_remove(&scratch);
}
END_TEST

/* How far the body is from the origin. */
static double clearance(Point eye)
{
    Bounds box = playground_body(eye);
    for (int i = 0; i < 3; i++)
        eye.axis[i] = fmin(fmax(0, box.low.axis[i]), box.high.axis[i]);
    return point_length(eye);
}

START_TEST(a_ball_stops_a_body_from_any_side)
{
    Scratch scratch = scratch_create();
    MapText map = {0};
    map_text_entity(&map, "worldspawn", NULL);
    map_text_room(&map, point_make(-500, -500, -500), point_make(500, 500, 500), "wall");
    map_text_entity(&map, "info_player_start", "origin=400 0 0");
    map_text_entity(&map, "misc_model", "model=%s;scale=100;angles=10 20 30;solid=1",
                    shapes_ball(&scratch, 48));
    Playground *playground = playground_from_map(&map);
    playground_do(playground, "hold fly 0.02");
    uint64_t state = 6;
    for (int trial = 0; trial < 40; trial++) {
        double yaw = random_real(&state, 0, 2 * M_PI), pitch = random_real(&state, -1.5, 1.5),
               nearest = INFINITY;
        Point from =
            point_scale(point_make(cos(yaw) * cos(pitch), sin(yaw) * cos(pitch), sin(pitch)), -180);
        playground_do(playground, "goto %f %f %f %f %f", from.x, from.y, from.z + 18,
                      yaw * 180 / M_PI, pitch * 180 / M_PI);
        for (int step = 0; step < 40; step++) {
            playground_do(playground, "hold forward 0.02");
            nearest = fmin(nearest, clearance(playground_eye(playground)));
        }
        ck_assert_msg(nearest > 98 && nearest < 100.5, "trial %d came within %f", trial, nearest);
    }
    playground_free(playground);
    scratch_remove(&scratch);
}
END_TEST

static double hills(double column, double row)
{
    return 30000 + 20000 * sin(column / 5) * cos(row / 7);
}

/* A box rests on its highest corner or edge, so its feet are never below the ground, and on these
 * slopes never far above it. */
START_TEST(a_walk_follows_the_terrain_across_its_parts)
{
    enum { SIDE = 97, SPACING = 20, HEIGHT = 128 };
    uint16_t heights[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            heights[row][column] = (uint16_t)hills(column, row);
    Scratch scratch = scratch_create();
    MapText map = playground_hall();
    map_text_entity(&map, "misc_terrain", "model=%s;spacing=%d;height=%d",
                    shapes_png(&scratch, "hills.png", SIDE, SIDE, PNG_FORMAT_LINEAR_Y, heights),
                    SPACING, HEIGHT);
    Playground *playground = playground_from_map(&map);
    playground_do(playground, "goto -800 -700 200 %d 0; wait 1", 20 + 25 * _i);
    for (int step = 0; step < 70; step++) {
        playground_do(playground, "hold forward 0.1");
        Point eye = playground_eye(playground);
        double column = eye.x / SPACING + 48, row = 48 - eye.y / SPACING;
        double above = eye.z - 46 - hills(column, row) * HEIGHT / 65535;
        ck_assert_msg(above > -2 && above < 12, "%f above the ground at step %d", above, step);
    }
    Point end = playground_eye(playground);
    ck_assert_double_gt(hypot(end.x + 800, end.y + 700), 1150);
    ck_assert_uint_lt(playground->level.solid_count, 10);
    playground_free(playground);
    scratch_remove(&scratch);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_a_solid_instance_blocks, 0, 2);
    tcase_add_test(tests, a_ball_stops_a_body_from_any_side);
    tcase_add_loop_test(tests, a_walk_follows_the_terrain_across_its_parts, 0, 3);
}
