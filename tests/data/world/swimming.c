/* Swimming. The water is 200 deep, and ends at X = 200 against a bank. A swimmer goes at 150 a
 * second. */
#include "tests/support/playground.h"
#include "tests/support/suite.h"

static Playground *playground;

#define assert_eye(x, y, z, tolerance) assert_point(playground_eye(playground), x, y, z, tolerance)

static void finish(void)
{
    playground_free(playground);
}

/* The water is in two brushes, which meet at X = 0. */
static void enter_pool(double bank_height)
{
    MapText map = playground_hall();
    map_text_box(&map, point_make(-1024, -1024, 0), point_make(0, 1024, 200), "*water");
    map_text_box(&map, point_make(0, -1024, 0), point_make(200, 1024, 200), "*water");
    map_text_box(&map, point_make(200, -1024, 0), point_make(1024, 1024, 200 + bank_height),
                 "wall");
    playground = playground_from_map(&map);
}

START_TEST(a_swimmer_goes_where_the_eye_looks_and_does_not_sink)
{
    enter_pool(0);
    playground_do(playground, "goto 0 0 100 90 30; wait 5");
    assert_eye(0, 0, 100, 0);
    playground_do(playground, "hold forward 1; wait 3");
    assert_eye(0, 150 * cos(M_PI / 6), 175, 1);
    playground_do(playground, "hold sink 0.5; wait 3");
    assert_eye(0, 150 * cos(M_PI / 6), 100, 1);
}
END_TEST

START_TEST(water_breaks_a_fall_and_jump_keeps_the_head_out)
{
    enter_pool(0);
    playground_do(playground, "goto 0 0 300; wait 5");
    ck_assert_double_eq_tol(playground_eye(playground).z, 218 - sqrt(2 * 800 * 82) / 4, 8);
    playground_do(playground, "hold jump 3");
    for (int i = 0; i < 100; i++) {
        playground_do(playground, "hold jump 0.01");
        ck_assert_double_eq_tol(playground_eye(playground).z, 218, 15);
    }
}
END_TEST

START_TEST(a_swimmer_climbs_a_low_bank_but_not_a_high_one)
{
    static const double heights[] = {0, 8, 16, 24, 32, 64};
    enter_pool(heights[_i]);
    playground_do(playground, "goto 0 0 100; hold jump 2; hold forward+jump 4; wait 2");
    Point eye = playground_eye(playground);
    if (heights[_i] <= 32)
        ck_assert_double_eq(eye.z, 246 + heights[_i]);
    else
        ck_assert_double_eq(eye.x, 184);
}
END_TEST

START_TEST(the_air_is_murky_only_while_the_eye_is_under)
{
    enter_pool(0);
    playground_do(playground, "goto 0 0 199");
    ck_assert_int_gt(viewing_view(&playground->viewing, FIXED16_ONE).air.fog, 0);
    playground_do(playground, "goto 0 0 201");
    ck_assert_int_eq(viewing_view(&playground->viewing, FIXED16_ONE).air.fog, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_test(tests, a_swimmer_goes_where_the_eye_looks_and_does_not_sink);
    tcase_add_test(tests, water_breaks_a_fall_and_jump_keeps_the_head_out);
    tcase_add_loop_test(tests, a_swimmer_climbs_a_low_bank_but_not_a_high_one, 0, 6);
    tcase_add_test(tests, the_air_is_murky_only_while_the_eye_is_under);
}
