/* The character controller, in hand-built rooms. The eye is 46 above the feet, and the body is 32
 * wide. From rest, speed closes a tenth of its gap each tick. So after N ticks at V a tick, the
 * player has gone V (N - 9 (1 - 0.9^N)), and coasts the other 9 V once the key is let go. */
#include "tests/support/playground.h"
#include "tests/support/suite.h"

static Playground *playground;

#define assert_eye(x, y, z, tolerance) assert_point(playground_eye(playground), x, y, z, tolerance)

static void finish(void)
{
    playground_free(playground);
}

static void enter_hall(void)
{
    MapText map = playground_hall();
    playground = playground_from_map(&map);
}

static void enter_hall_with_box(Point low, Point high)
{
    MapText map = playground_hall();
    map_text_box(&map, low, high, "wall");
    playground = playground_from_map(&map);
}

/* The ramp rises from X = 100 to a platform that runs to the far wall. */
static void enter_hall_with_ramp(double run, double rise)
{
    MapText map = playground_hall();
    playground_prism(&map, 1, -1024, 1024, 4,
                     (const double[][2]){{0, 100}, {rise, 100 + run}, {rise, 1024}, {0, 1024}});
    playground = playground_from_map(&map);
}

/* The extremes of the eye's height, and of its rise in one tick. */
typedef struct Rise {
    double highest, greatest_rise, greatest_drop;
} Rise;

static Rise watch(const char *keys, int ticks)
{
    Rise heights = {0};
    for (int i = 0; i < ticks; i++) {
        double before = playground_eye(playground).z;
        playground_do(playground, "hold %s 0.01", keys);
        double after = playground_eye(playground).z;
        heights.highest = fmax(heights.highest, after);
        heights.greatest_rise = fmax(heights.greatest_rise, after - before);
        heights.greatest_drop = fmax(heights.greatest_drop, before - after);
    }
    return heights;
}

START_TEST(walks_runs_and_stops)
{
    enter_hall();
    playground_do(playground, "wait 1");
    assert_eye(0, 0, 46, 0);
    playground_do(playground, "hold forward 1");
    assert_eye(182, 0, 46, 0.5);
    playground_do(playground, "wait 1");
    assert_eye(200, 0, 46, 0.01);
    playground_do(playground, "hold left+run 1; wait 1");
    assert_eye(200, 320, 46, 0.1);
    playground_do(playground, "goto 0 0 46; hold back+right 1; wait 1");
    assert_eye(-141.42, -141.42, 46, 0.02);
    playground_do(playground, "goto 0 0 46 30 60; hold forward 1; wait 1");
    assert_eye(173.205, 100, 46, 0.02);
}
END_TEST

START_TEST(turns_and_looks)
{
    enter_hall();
    playground_do(playground, "hold turn-right+look-up 0.5; pose");
    Pose pose = viewing_view(&playground->viewing, FIXED16_ONE).pose;
    ck_assert_double_eq_tol(real_of_fixed(pose.yaw), 290, 0.001);
    ck_assert_int_eq(pose.pitch, FIXED16(50));
    playground_do(playground, "goto 0 0 46 5 0");
    viewer_tick(playground->viewer, &(kl_input){.mouse_x = 160, .mouse_y = INT32_MAX});
    playground_do(playground, "pose");
    ck_assert_str_eq(playground->printed, "0 0 46 355 -90");
    pose = viewing_view(&playground->viewing, FIXED16(0.5)).pose;
    ck_assert_int_eq(pose.yaw % FIXED16(360), 0);
    ck_assert_int_eq(pose.pitch, FIXED16(-45));
}
END_TEST

START_TEST(jumps_and_falls_on_a_parabola)
{
    enter_hall();
    playground_do(playground, "hold jump 0.01");
    ck_assert_double_eq_tol(watch("run", 100).highest, 46 + 270.0 * 270 / (2 * 800), 0.02);
    assert_eye(0, 0, 46, 0);
    playground_do(playground, "goto 0 0 500; wait 1");
    assert_eye(0, 0, 500 - 800 / 2.0, 0.1);
    playground_do(playground, "goto 0 0 500; hold jump 0.5");
    assert_eye(0, 0, 400, 0.1);
}
END_TEST

START_TEST(jumps_on_to_a_crate_from_beside_it)
{
    enter_hall_with_box(point_make(16, -99, 0), point_make(1024, 99, _i));
    playground_do(playground, "hold forward+jump 0.6; wait 1");
    ck_assert_double_eq(playground_eye(playground).z, _i <= 45 ? 46 + _i : 46);
}
END_TEST

START_TEST(a_ceiling_ends_a_jump)
{
    enter_hall_with_box(point_make(-99, -99, 76), point_make(99, 99, 99));
    playground_do(playground, "hold jump 0.01");
    ck_assert_double_eq(watch("run", 40).highest, 66);
    assert_eye(0, 0, 46, 0);
}
END_TEST

START_TEST(climbs_steps_of_up_to_18)
{
    enter_hall_with_box(point_make(100, -99, 0), point_make(1024, 99, _i));
    Rise heights = watch("forward", 100);
    playground_do(playground, "wait 1");
    if (_i <= 18)
        assert_eye(200, 0, 46 + _i, 0.01);
    else
        assert_eye(84, 0, 46, 0);
    ck_assert_double_lt(heights.greatest_rise, 3);
}
END_TEST

START_TEST(climbs_a_step_met_at_a_glancing_angle)
{
    enter_hall_with_box(point_make(-1024, 16, 0), point_make(1024, 999, 16));
    playground_do(playground, "goto 0 0 46 0.5 0; hold forward 2; wait 1");
    assert_eye(399.98, 3.49, 62, 0.1);
}
END_TEST

START_TEST(goes_up_and_down_stairs_at_full_speed)
{
    MapText map = playground_hall();
    for (int i = 1; i <= 12; i++)
        map_text_box(&map, point_make(100 + 16 * i, -99, 0), point_make(1024, 99, 16 * i), "wall");
    playground = playground_from_map(&map);
    ck_assert_double_lt(watch("forward+run", 200).greatest_rise, 5);
    playground_do(playground, "wait 1");
    assert_eye(640, 0, 46 + 192, 0.1);
    ck_assert_double_lt(watch("back+run", 175).greatest_drop, 5);
    playground_do(playground, "wait 1");
    assert_eye(80, 0, 46, 0.1);
}
END_TEST

START_TEST(fits_through_a_gap_of_its_own_size_and_no_smaller)
{
    MapText map = playground_hall();
    double half_width = _i == 1 ? 15.9 : 16, height = _i == 2 ? 55.9 : 56;
    map_text_box(&map, point_make(100, half_width, 0), point_make(150, 999, 99), "wall");
    map_text_box(&map, point_make(100, -999, 0), point_make(150, -16, 99), "wall");
    map_text_box(&map, point_make(100, -99, height), point_make(150, 99, 99), "wall");
    playground = playground_from_map(&map);
    playground_do(playground, "hold forward 1; wait 1");
    assert_eye(_i == 0 ? 200 : 84, 0, 46, 0.01);
}
END_TEST

/* The body rests on its uphill edge, which is 16 ahead of the eye. */
START_TEST(stands_on_and_keeps_to_a_walkable_slope)
{
    double slope = _i / 4.0;
    enter_hall_with_ramp(400, 400 * slope);
    playground_do(playground, "hold forward 2; wait 1");
    assert_eye(400, 0, 46 + 316 * slope, 0.1);
    Point before = playground_eye(playground);
    playground_do(playground, "wait 10");
    assert_eye(before.x, before.y, before.z, 0);
    for (int tick = 0; tick < 90; tick++) {
        playground_do(playground, "hold back+run 0.01");
        Point eye = playground_eye(playground);
        ck_assert_double_eq_tol(eye.z, 46 + (eye.x - 84) * slope, 0.01);
    }
    playground_do(playground, "goto 200 0 450; wait 3");
    assert_eye(200, 0, 46 + 116 * slope, 0.01);
}
END_TEST

START_TEST(does_not_take_off_at_the_brow_of_a_slope)
{
    enter_hall_with_ramp(100, 100);
    ck_assert_double_lt(watch("forward+run", 100).highest, 146 + 3.2);
    playground_do(playground, "wait 1");
    assert_eye(320, 0, 146, 0.1);
}
END_TEST

START_TEST(slides_down_a_steep_slope_and_cannot_climb_it)
{
    enter_hall_with_ramp(300, 400);
    ck_assert_double_lt(watch("forward+run", 200).highest, 46.01);
    assert_eye(84, 0, 46, 0.01);
    ck_assert_double_lt(watch("forward+run+jump", 1000).highest, 46 + 200);
    playground_do(playground, "goto 300 0 400; wait 5");
    ck_assert_double_le(playground_eye(playground).x, 84);
    ck_assert_double_eq(playground_eye(playground).z, 46);
}
END_TEST

START_TEST(climbs_a_step_with_a_slanted_front)
{
    enter_hall_with_ramp(8, _i);
    playground_do(playground, "hold forward 1; wait 1");
    if (_i <= 18)
        assert_eye(200, 0, 46 + _i, 0.01);
    else
        assert_eye(84, 0, 46, 0.01);
}
END_TEST

START_TEST(can_jump_and_walk_in_a_steep_groove)
{
    MapText map = playground_hall();
    playground_prism(&map, 0, -999, 999, 3, (const double[][2]){{0, 0}, {99, 0}, {99, 198}});
    playground_prism(&map, 0, -999, 999, 3, (const double[][2]){{0, 0}, {-99, 198}, {-99, 0}});
    playground = playground_from_map(&map);
    playground_do(playground, "goto 0 0 100; wait 1");
    assert_eye(0, 0, 46 + 32, 0.01);
    playground_do(playground, "hold forward 1; wait 1");
    assert_eye(200, 0, 46 + 32, 0.1);
    ck_assert_double_eq_tol(watch("jump", 50).highest, 46 + 32 + 45.56, 0.05);
}
END_TEST

START_TEST(slides_along_a_wall_into_a_corner)
{
    enter_hall();
    playground_do(playground, "goto 0 1008 46 60 0; hold forward 2; wait 1");
    assert_eye(200, 1008, 46, 0.5);
    playground_do(playground, "hold forward 20");
    assert_eye(1008, 1008, 46, 0);
    playground_do(playground, "hold back 1; wait 1");
    assert_eye(908, 834.795, 46, 0.02);
}
END_TEST

/* The wall is Y = X / 2 + 24, in forty brushes. Of a push along +Y, 1/5 is left along +Y and 2/5
 * along +X. */
START_TEST(glides_over_the_seams_of_a_slanting_wall)
{
    MapText map = playground_hall();
    for (int i = -2; i < 38; i++) {
        double x = 20.0 * i, y = x / 2 + 24 - (i % 2 ? 0.01 : 0);
        playground_prism(&map, 2, 0, 99, 3,
                         (const double[][2]){{x, y}, {x + 20, y + 10}, {x, y + 30}});
    }
    playground = playground_from_map(&map);
    playground_do(playground, "goto 0 0 46 90 0; hold forward 8; wait 1");
    assert_eye(640, 320, 46, 0.5);
}
END_TEST

/* The body starts with its side exactly at the seam, and pushes along the wall at any angle. */
START_TEST(does_not_catch_on_a_seam_that_it_starts_at)
{
    MapText map = playground_hall();
    map_text_box(&map, point_make(16, 16, 0), point_make(999, 99, 99), "wall");
    map_text_box(&map, point_make(-999, 16, 0), point_make(16, 99, 99), "wall");
    map_text_box(&map, point_make(16, -99, 0), point_make(999, -16, 99), "wall");
    map_text_box(&map, point_make(-999, -99, 0), point_make(16, -16, 99), "wall");
    playground = playground_from_map(&map);
    for (int yaw = -85; yaw <= 85; yaw += 10) {
        playground_do(playground, "goto 0 0 46 %d 0; hold forward 1; wait 1", yaw);
        assert_eye(200 * cos(yaw * M_PI / 180), 0, 46, 0.5);
    }
}
END_TEST

/* The body's corner starts in the shallow angle between two brushes. It follows the one ahead,
 * whose slope is 1/3, and of the push (0.8, -0.6) there is left (0.54, 0.18). */
START_TEST(does_not_catch_in_a_shallow_angle)
{
    MapText map = playground_hall();
    playground_prism(&map, 2, 0, 99, 3, (const double[][2]){{16, -16}, {-84, -26}, {16, -99}});
    playground_prism(&map, 2, 0, 99, 3, (const double[][2]){{16, -16}, {16, -99}, {616, 184}});
    playground = playground_from_map(&map);
    playground_do(playground, "goto 0 0 46 -36.87 0; hold forward 1; wait 1");
    assert_eye(108, 36, 46, 0.5);
}
END_TEST

/* The walls are Y = +-(400 - X) / 4, so the body's front corners meet them at X = 336. */
START_TEST(comes_to_rest_in_a_sharp_corner_and_leaves_it)
{
    MapText map = playground_hall();
    playground_prism(&map, 2, 0, 99, 3, (const double[][2]){{0, 100}, {400, 0}, {400, 100}});
    playground_prism(&map, 2, 0, 99, 3, (const double[][2]){{400, 0}, {0, -100}, {400, -100}});
    playground = playground_from_map(&map);
    playground_do(playground, "goto 0 20 46 5 0; hold forward+run 3");
    assert_eye(320, 0, 46, 0.01);
    Point rest = playground_eye(playground);
    playground_do(playground, "hold forward+run 30");
    assert_eye(rest.x, rest.y, rest.z, 0);
    playground_do(playground, "hold back 1; wait 1");
    assert_eye(320 - 199.24, -17.43, 46, 0.05);
}
END_TEST

START_TEST(flies_where_it_looks_and_still_collides)
{
    enter_hall();
    playground_do(playground, "goto 0 0 46 0 30; hold fly 0.01; hold forward 1; wait 5");
    assert_eye(173.205, 0, 146, 0.02);
    playground_do(playground, "hold jump 9");
    assert_eye(173.205, 0, 502, 0.02);
    playground_do(playground, "hold sink 1; wait 1");
    assert_eye(173.205, 0, 302, 0.02);
    playground_do(playground, "hold fly 0.01; wait 2");
    assert_eye(173.205, 0, 46, 0.02);
}
END_TEST

START_TEST(liquids_and_illusions_do_not_block_and_clips_do)
{
    MapText map = playground_hall();
    map_text_box(&map, point_make(50, -99, 0), point_make(60, 99, 99), "*water");
    map_text_box(&map, point_make(300, -99, 0), point_make(301, 99, 99), _i ? "clip" : "{fence");
    map_text_entity(&map, "func_illusionary", NULL);
    map_text_box(&map, point_make(100, -99, 0), point_make(110, 99, 99), "wall");
    playground = playground_from_map(&map);
    playground_do(playground, "hold forward 3");
    assert_eye(284, 0, 46, 0);
}
END_TEST

START_TEST(frees_itself_by_the_shortest_way_once_time_runs)
{
    enter_hall_with_box(point_make(-999, 200, 0), point_make(999, 202, 300));
    playground_do(playground, "goto 1020 -1023 3");
    assert_eye(1020, -1023, 3, 0);
    playground_do(playground, "wait 0.01");
    assert_eye(1008, -1008, 46, 0);
    playground_do(playground, "goto 0 199 46; wait 0.01");
    assert_eye(0, 184, 46, 0);
    playground_do(playground, "goto 0 203 46; wait 0.01");
    assert_eye(0, 218, 46, 0);
    playground_do(playground, "goto 1039 0 46; wait 0.01"); /* the void is nearer than the hall */
    assert_eye(1008, 0, 46, 0);
}
END_TEST

START_TEST(returns_to_the_start_from_deep_in_rock_or_the_void)
{
    enter_hall_with_box(point_make(200, 200, 0), point_make(1024, 1024, 512));
    playground_do(playground, "goto 600 600 256; wait 0.01");
    assert_eye(0, 0, 46, 0);
    playground_do(playground, "goto 16000 -16000 16000; wait 12");
    assert_eye(0, 0, 46, 0);
    playground_do(playground, "hold jump 0.01; wait 1"); /* and is not left flying */
    assert_eye(0, 0, 46, 0);
}
END_TEST

static void enter_island(Point low, Point high)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", NULL);
    map_text_box(&map, low, high, "wall");
    playground = playground_from_map(&map);
}

START_TEST(returns_to_the_start_after_walking_off_the_edge)
{
    enter_island(point_make(-64, -64, -16), point_make(64, 64, 0));
    playground_do(playground, "hold forward 1");
    ck_assert_double_lt(playground_eye(playground).z, 0);
    playground_do(playground, "wait 2");
    assert_eye(0, 0, 46, 0);
    playground_do(playground, "hold fly 0.01; hold forward+left+sink+run 200");
    assert_eye(LEVEL_EXTENT, LEVEL_EXTENT, -LEVEL_EXTENT, 0);
}
END_TEST

START_TEST(flies_from_a_start_that_is_no_place_to_stand)
{
    enter_island(point_make(_i ? -300 : 200, -300, -300), point_make(300, 300, 300));
    playground_do(playground, "wait 10");
    assert_eye(0, 0, 46, 0);
    playground_do(playground, "hold back 2; wait 1");
    assert_eye(-400, 0, 46, 0.01);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_test(tests, walks_runs_and_stops);
    tcase_add_test(tests, turns_and_looks);
    tcase_add_test(tests, jumps_and_falls_on_a_parabola);
    tcase_add_loop_test(tests, jumps_on_to_a_crate_from_beside_it, 44, 47);
    tcase_add_test(tests, a_ceiling_ends_a_jump);
    tcase_add_loop_test(tests, climbs_steps_of_up_to_18, 1, 21);
    tcase_add_test(tests, climbs_a_step_met_at_a_glancing_angle);
    tcase_add_test(tests, goes_up_and_down_stairs_at_full_speed);
    tcase_add_loop_test(tests, fits_through_a_gap_of_its_own_size_and_no_smaller, 0, 3);
    tcase_add_loop_test(tests, stands_on_and_keeps_to_a_walkable_slope, 1, 5);
    tcase_add_test(tests, does_not_take_off_at_the_brow_of_a_slope);
    tcase_add_test(tests, slides_down_a_steep_slope_and_cannot_climb_it);
    tcase_add_loop_test(tests, climbs_a_step_with_a_slanted_front, 16, 21);
    tcase_add_test(tests, can_jump_and_walk_in_a_steep_groove);
    tcase_add_test(tests, slides_along_a_wall_into_a_corner);
    tcase_add_test(tests, glides_over_the_seams_of_a_slanting_wall);
    tcase_add_test(tests, does_not_catch_on_a_seam_that_it_starts_at);
    tcase_add_test(tests, does_not_catch_in_a_shallow_angle);
    tcase_add_test(tests, comes_to_rest_in_a_sharp_corner_and_leaves_it);
    tcase_add_test(tests, flies_where_it_looks_and_still_collides);
    tcase_add_loop_test(tests, liquids_and_illusions_do_not_block_and_clips_do, 0, 2);
    tcase_add_test(tests, frees_itself_by_the_shortest_way_once_time_runs);
    tcase_add_test(tests, returns_to_the_start_from_deep_in_rock_or_the_void);
    tcase_add_test(tests, returns_to_the_start_after_walking_off_the_edge);
    tcase_add_loop_test(tests, flies_from_a_start_that_is_no_place_to_stand, 0, 2);
}
