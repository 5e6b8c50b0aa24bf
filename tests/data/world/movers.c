/* Movers, and the bodies that they carry and push. Unless a test says otherwise a door moves at 100
 * units a second, and waits for 3 seconds. */
#include "tests/support/playground.h"
#include "tests/support/suite.h"

static Playground *playground;

#define assert_eye(x, y, z, tolerance) assert_point(playground_eye(playground), x, y, z, tolerance)
#define assert_open(mover, portion) \
    ck_assert_double_eq_tol(playground_mover_position(playground, mover), portion, 0.002)

static void finish(void)
{
    playground_free(playground);
}

static void add_door(MapText *map, const char *keys, Point low, Point high)
{
    map_text_entity(map, "func_door", "%s", keys);
    map_text_box(map, low, high, "wall");
}

/* The door stands across the way at X = 300, and rises by 100. */
static void enter_hall_with_gate(const char *keys)
{
    MapText map = playground_hall();
    map_text_entity(&map, "func_door", "angle=-1;%s", keys);
    map_text_box(&map, point_make(300, -64, 0), point_make(316, 64, 108), "wall");
    playground = playground_from_map(&map);
}

START_TEST(opens_for_a_player_who_is_near_and_shuts_after_its_wait)
{
    enter_hall_with_gate("targetname=gate");
    playground_do(playground, "goto 223 0 46; wait 1");
    assert_open(0, 0);
    playground_do(playground, "goto 225 0 46; wait 0.25");
    assert_open(0, 0.25);
    ck_assert_double_eq_tol(real_of_fixed(viewing_view(&playground->viewing, 0).mover_positions[0]),
                            0.24, 0.002);
    playground_do(playground, "wait 10");
    assert_open(0, 1);
    playground_do(playground, "goto 0 0 46; wait 3");
    assert_open(0, 1);
    playground_do(playground, "wait 0.5");
    assert_open(0, 0.5);
    playground_do(playground, "goto 225 0 46; wait 0.25");
    assert_open(0, 0.75);
}
END_TEST

START_TEST(keeps_its_own_speed_and_may_stay_open)
{
    enter_hall_with_gate("speed=25;wait=-1");
    playground_do(playground, "goto 250 0 46; wait 0.5; goto 0 0 46; wait 0.5");
    assert_open(0, 0.25);
    playground_do(playground, "wait 60");
    assert_open(0, 1);
}
END_TEST

START_TEST(opens_when_used_from_within_reach)
{
    enter_hall_with_gate("wait=3");
    playground_do(playground, "goto 100 0 46; hold use 0.5; goto 200 0 46 90 0; hold use 0.5");
    assert_open(0, 0);
    playground_do(playground, "goto 200 0 46 0 0; hold use 0.5");
    assert_open(0, 0.5);
}
END_TEST

START_TEST(blocks_the_player_where_it_stands_now)
{
    enter_hall_with_gate("wait=3");
    playground_do(playground, "door all 55; hold forward 5");
    assert_eye(284, 0, 46, 0);
    assert_open(0, 0.55);
    playground_do(playground, "door all 57; hold forward 1; wait 1");
    assert_eye(484, 0, 46, 0.01);
    playground_do(playground, "goto 308 0 46; door all 0; wait 0.01");
    ck_assert_double_eq(fabs(playground_eye(playground).x - 308), 24);
}
END_TEST

/* The first door touches the second only through the fourth. */
START_TEST(doors_that_touch_open_together)
{
    MapText map = playground_hall();
    add_door(&map, "angle=-1", point_make(300, 500, 0), point_make(316, 600, 108));
    add_door(&map, "angle=-1", point_make(300, -64, 0), point_make(316, 300, 108));
    add_door(&map, "angle=-1", point_make(300, 601, 0), point_make(316, 700, 108));
    add_door(&map, "angle=-1", point_make(300, 300, 0), point_make(316, 500, 108));
    add_door(&map, "angle=-1;spawnflags=4", point_make(316, 400, 0), point_make(332, 500, 108));
    map_text_entity(&map, "func_wall", NULL);
    map_text_box(&map, point_make(316, 550, 0), point_make(332, 650, 108), "wall");
    playground = playground_from_map(&map);
    playground_do(playground, "goto 250 0 46; wait 0.5");
    const double wanted[] = {0.5, 0.5, 0, 0.5, 0, 0};
    for (int i = 0; i < 6; i++)
        assert_open(i, wanted[i]);
}
END_TEST

START_TEST(carries_the_player_up_down_and_sideways)
{
    static const char *const keys[] = {"angle=-1;lip=-92", "angle=-2;lip=-92", "angle=0;lip=28"};
    static const Point travels[] = {{{0, 0, 100}}, {{0, 0, -100}}, {{100, 0, 0}}};
    MapText map = playground_hall();
    add_door(&map, keys[_i], point_make(-64, -64, 192), point_make(64, 0, 200));
    add_door(&map, keys[_i], point_make(-64, 0, 192), point_make(64, 64, 200));
    playground = playground_from_map(&map);
    playground_do(playground, "goto 0 0 246; wait 2");
    assert_eye(travels[_i].x, 0, 246 + travels[_i].z, 0.04);
}
END_TEST

START_TEST(a_lift_turns_back_at_the_ceiling)
{
    MapText map = playground_hall();
    add_door(&map, "angle=-1;lip=-92", point_make(-64, -64, 398), point_make(64, 64, 406));
    playground = playground_from_map(&map);
    playground_do(playground, "goto 0 0 452; wait 0.5");
    assert_eye(0, 0, 502, 0.1);
    playground_do(playground, "wait 0.26");
    assert_eye(0, 0, 477, 0.1);
}
END_TEST

/* The door would end flush with the hall's wall. The body needs 32 of those 100 units. */
START_TEST(pushes_the_player_but_not_into_a_wall)
{
    MapText map = playground_hall();
    add_door(&map, "angle=0", point_make(816, -64, 0), point_make(924, 64, 108));
    playground = playground_from_map(&map);
    playground_do(playground, "goto 950 0 46; wait 0.5");
    assert_eye(990, 0, 46, 0.1);
    playground_do(playground, "wait 0.39");
    assert_open(0, 0.48);
    assert_eye(1008, 0, 46, 0.1);
    for (int tick = 0; tick < 1000; tick++) {
        playground_do(playground, "wait 0.01");
        ck_assert_double_le(playground_mover_position(playground, 0), 0.681);
        assert_eye(1008, 0, 46, 0.1);
    }
}
END_TEST

/* The door opens by sliding 400 away, and the player waits in its path, too far off to call it. */
START_TEST(a_shutting_door_that_cannot_push_opens_again)
{
    MapText map = playground_hall();
    map_text_box(&map, point_make(200, 40, 0), point_make(210, 99, 99), "wall");
    add_door(&map, "angle=0;lip=-384;wait=1", point_make(30, -20, 0), point_make(46, 30, 99));
    playground = playground_from_map(&map);
    playground_do(playground, "wait 0.01; goto 0 500 46; wait 3.99; goto 226 30 46");
    assert_open(0, 1);
    playground_do(playground, "wait 2.88");
    assert_open(0, (242 - 30) / 400.0);
    playground_do(playground, "wait 1.01");
    assert_open(0, (342 - 30) / 400.0);
    assert_eye(226, 30, 46, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_test(tests, opens_for_a_player_who_is_near_and_shuts_after_its_wait);
    tcase_add_test(tests, keeps_its_own_speed_and_may_stay_open);
    tcase_add_test(tests, opens_when_used_from_within_reach);
    tcase_add_test(tests, blocks_the_player_where_it_stands_now);
    tcase_add_test(tests, doors_that_touch_open_together);
    tcase_add_loop_test(tests, carries_the_player_up_down_and_sideways, 0, 3);
    tcase_add_test(tests, a_lift_turns_back_at_the_ceiling);
    tcase_add_test(tests, pushes_the_player_but_not_into_a_wall);
    tcase_add_test(tests, a_shutting_door_that_cannot_push_opens_again);
}
