/* The console's commands, and the errors for wrong ones. */
#include <stdio.h>

#include "tests/support/playground.h"
#include "tests/support/suite.h"

static Playground *playground;

static void start(void)
{
    static const char *const names[] = {"east", "pair", "pair"};
    MapText map = playground_hall();
    for (int i = 0; i < 3; i++) {
        map_text_entity(&map, "func_door", "targetname=%s;angle=-1", names[i]);
        map_text_box(&map, point_make(900, 100 * i, 0), point_make(916, 100 * i + 50, 99), "wall");
    }
    playground = playground_from_map(&map);
}

static void finish(void)
{
    playground_free(playground);
}

static View view(void)
{
    return viewing_view(&playground->viewing, FIXED16_ONE);
}

static bool shows_hud(void)
{
    view();
    return playground->viewer->shown.hud.is_shown;
}

static void press(uint32_t action)
{
    viewer_tick(playground->viewer, &(kl_input){.held = action, .pressed = action});
}

START_TEST(view_and_show_change_what_is_drawn)
{
    static const char *const modes[] = {"lit",  "unlit", "light",  "flat",
                                        "wire", "cells", "normals"};
    ck_assert(view().mode == VIEW_LIT && view().mover_positions && !shows_hud());
    for (int i = 6; i >= 0; i--) {
        playground_do(playground, "view %s", modes[i]);
        ck_assert_int_eq(view().mode, i);
    }
    playground_do(playground, " ;show  movers\toff;;show objects off\r\nshow hud on;");
    ck_assert(!view().mover_positions && shows_hud());
    playground_do(playground, "show movers on; show hud off");
    ck_assert(view().mover_positions && !shows_hud());
}
END_TEST

START_TEST(pose_prints_what_goto_takes)
{
    playground_do(playground, "pose");
    ck_assert_str_eq(playground->printed, "0 0 46 0 0");
    playground_do(playground, "goto -1.50 +2e2 .1 -450 12.345; pose");
    ck_assert_str_eq(playground->printed, "-1.5 200 0.1 -450 12.345");
    playground_do(playground, "goto 1 2 3; pose");
    ck_assert_str_eq(playground->printed, "1 2 3 -450 12.345");

    playground_do(playground, "hold forward+turn-left+look-up+jump 0.37; pose");
    Pose walked = view().pose;
    playground_do(playground, "goto 0 0 0 0 0; goto %s", playground->printed);
    Pose placed = view().pose;
    ck_assert_mem_eq(&placed, &walked, sizeof placed);
}
END_TEST

START_TEST(a_place_beyond_the_extent_is_refused)
{
    ck_assert(
        !viewer_place(playground->viewer, (kl_pose){.position.y = FIXED16(LEVEL_EXTENT) + 1}));
    assert_point(playground_eye(playground), 0, 0, 46, 0);
    ck_assert(!viewer_place(playground->viewer, (kl_pose){.pitch = FIXED16(90) + 1}));
    const kl_pose wild = {.yaw = -INT32_MAX, .pitch = FIXED16(90)};
    ck_assert(viewer_place(playground->viewer, wild));
    ck_assert(view().pose.yaw == wild.yaw && view().pose.pitch == wild.pitch);
    playground_do(playground, "hold fly+forward+turn-right+look-up 0.1");
    ck_assert_int_eq(view().pose.pitch, FIXED16(90));
}
END_TEST

START_TEST(pause_stops_time_but_not_for_hold_and_wait)
{
    playground_do(playground, "goto 0 0 500; pause");
    press(KL_ACTION_TURN_LEFT);
    playground_do(playground, "wait 0; pose");
    ck_assert_str_eq(playground->printed, "0 0 500 0 0");
    playground_do(playground, "wait 0.5; hold look-up 0.001");
    press(KL_ACTION_LOOK_UP);
    ck_assert_int_eq(viewing_view(&playground->viewing, 0).pose.pitch, FIXED16(1));
    assert_point(playground_eye(playground), 0, 0, 500 - 400 * 0.51 * 0.51, 0.05);
    press(KL_ACTION_PAUSE);
    press(KL_ACTION_LOOK_UP);
    ck_assert_int_eq(view().pose.pitch, FIXED16(2));
}
END_TEST

START_TEST(quit_and_escape_end_the_walk)
{
    ck_assert(!viewer_is_over(playground->viewer));
    playground_do(playground, _i ? "quit; pose" : "pause");
    if (!_i)
        press(KL_ACTION_ESCAPE);
    ck_assert(viewer_is_over(playground->viewer));
    ck_assert_str_eq(playground->printed, "");
}
END_TEST

static void assert_doors(double first, double second, double third)
{
    ck_assert_double_eq(playground_mover_position(playground, 0), first);
    ck_assert_double_eq(playground_mover_position(playground, 1), second);
    ck_assert_double_eq(playground_mover_position(playground, 2), third);
}

START_TEST(door_picks_by_name_number_or_all)
{
    playground_do(playground, "door pair 50");
    assert_doors(0, 0.5, 0.5);
    playground_do(playground, "door #1 12.5; door #3 100");
    assert_doors(0.125, 0.5, 1);
    playground_do(playground, "door all 25; goto 880 0 46; hold use 9");
    assert_doors(0.25, 0.25, 0.25);
}
END_TEST

START_TEST(every_action_can_be_held_by_its_name)
{
    ck_assert_str_ne(kl_action_name(_i), "");
    playground_do(playground, "hold %s 0.1", kl_action_name(_i));
    ck_assert(viewer_is_over(playground->viewer) == (1 << _i == KL_ACTION_ESCAPE));
}
END_TEST

/* A wrong command, the start of its error, and the end of its error. */
static const char *const WRONG[][3] = {
    {"dance now", "console: expected brightness, ", ", not \"dance\""},
    {"view", "view: expected lit|unlit|", "normals"},
    {"view li", "view: expected lit, unlit, ", " or normals, not \"li\""},
    {"show hud yes", "show: expected on or off", ", not \"yes\""},
    {"pose now", "pose: expected nothing more", ", not \"now\""},
    {"goto 1 2 3 4", "goto: expected X Y Z [YAW PITCH]", ", not \"1 2 3 4\""},
    {"goto 1 2 3 4 5 6", "goto: expected X Y Z [YAW PITCH]", ", not \"1 2 3 4 5 6\""},
    {"goto 1 2 16001", "goto: expected a coordinate from -16000 to 16000", ", not \"16001\""},
    {"goto 1 2 3 4 91", "goto: expected a pitch from -90 to 90", ", not \"91\""},
    {"hold forward+hop 1", "hold: expected forward, back, ", ", not \"hop\""},
    {"hold forward 1e9", "hold: expected seconds from 0 to 3600", ", not \"1e9\""},
    {"wait -1", "wait: expected seconds from 0 to 3600", ", not \"-1\""},
    {"door west 50", "door: expected all, the name of a mover, or #1 to #3", ", not \"west\""},
    {"door #0 50", "door: expected all, ", ", not \"#0\""},
    {"door #4 50", "door: expected all, ", ", not \"#4\""},
    {"door all 101", "door: expected a percentage from 0 to 100", ", not \"101\""},
    {"hold 0123456789012345678901234567890123456789x 1", "hold: expected forward", "6789...\""},
};

START_TEST(a_wrong_command_is_explained_and_stops_the_rest)
{
    char commands[200];
    snprintf(commands, sizeof commands, "view flat; %s; quit", WRONG[_i][0]);
    ck_assert(!console_run(playground->viewer, commands, &playground->output));
    const char *error = playground->output.error;
    ck_assert_msg(strstr(error, WRONG[_i][1]) == error, "%s", error);
    ck_assert_str_eq(error + strlen(error) - strlen(WRONG[_i][2]), WRONG[_i][2]);
    ck_assert(view().mode == VIEW_FLAT && !viewer_is_over(playground->viewer));
    assert_point(playground_eye(playground), 0, 0, 46, 0);
    assert_doors(0, 0, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_test(tests, view_and_show_change_what_is_drawn);
    tcase_add_test(tests, pose_prints_what_goto_takes);
    tcase_add_test(tests, a_place_beyond_the_extent_is_refused);
    tcase_add_test(tests, pause_stops_time_but_not_for_hold_and_wait);
    tcase_add_loop_test(tests, quit_and_escape_end_the_walk, 0, 2);
    tcase_add_test(tests, door_picks_by_name_number_or_all);
    tcase_add_loop_test(tests, every_action_can_be_held_by_its_name, 0, KL_ACTION_COUNT);
    tcase_add_loop_test(tests, a_wrong_command_is_explained_and_stops_the_rest, 0,
                        sizeof WRONG / sizeof *WRONG);
}
