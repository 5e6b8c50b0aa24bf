#include <linux/input-event-codes.h>

#include "input/input.h"
#include "tests/support/suite.h"

START_TEST(keys_are_bound_by_the_kernels_numbers)
{
    static const struct {
        uint32_t key;
        Action action;
    } EXPECTED[] = {
        {KEY_W, ACTION_FORWARD},
        {KEY_S, ACTION_BACK},
        {KEY_A, ACTION_LEFT},
        {KEY_D, ACTION_RIGHT},
        {KEY_UP, ACTION_FORWARD},
        {KEY_DOWN, ACTION_BACK},
        {KEY_LEFT, ACTION_TURN_LEFT},
        {KEY_RIGHT, ACTION_TURN_RIGHT},
        {KEY_PAGEUP, ACTION_LOOK_UP},
        {KEY_PAGEDOWN, ACTION_LOOK_DOWN},
        {KEY_SPACE, ACTION_JUMP},
        {KEY_C, ACTION_SINK},
        {KEY_LEFTSHIFT, ACTION_RUN},
        {KEY_RIGHTSHIFT, ACTION_RUN},
        {KEY_E, ACTION_USE},
        {KEY_V, ACTION_FLY},
        {KEY_P, ACTION_PAUSE},
        {KEY_PAUSE, ACTION_PAUSE},
        {KEY_F12, ACTION_PICTURE},
        {KEY_ESC, ACTION_ESCAPE},
        {KEY_MINUS, ACTION_DARKER},
        {KEY_EQUAL, ACTION_BRIGHTER},
        {KEY_F, ACTION_HAND_LAMP},
        {KEY_L, ACTION_SWITCH},
        {KEY_GRAVE, ACTION_CONSOLE},
        {KEY_F1, ACTION_HELP},
        {KEY_F2, ACTION_LEVELS},
        {KEY_F3, ACTION_STATS},
        {KEY_F4, ACTION_READOUT},
        {KEY_LEFTBRACE, ACTION_EARLIER},
        {KEY_RIGHTBRACE, ACTION_LATER},
    };
    ActionSet reachable = 0;
    for (size_t i = 0; i < sizeof EXPECTED / sizeof *EXPECTED; i++) {
        ActionSet bound = bindings_find(&default_bindings, EXPECTED[i].key);
        ck_assert_uint_eq(bound, action_bit(EXPECTED[i].action));
        reachable |= bound;
    }
    ck_assert_uint_eq(reachable, action_bit(ACTION_COUNT) - 1);
}
END_TEST

START_TEST(other_keys_do_nothing)
{
    ck_assert_uint_eq(bindings_find(&default_bindings, KEY_RESERVED), 0);
    ck_assert_uint_eq(bindings_find(&default_bindings, KEY_ENTER), 0);
    ck_assert_uint_eq(bindings_find(&default_bindings, BTN_LEFT), 0);
    ck_assert_uint_eq(bindings_find(&default_bindings, UINT32_MAX), 0);
}
END_TEST

START_TEST(a_tap_between_ticks_lasts_one_tick)
{
    ActionSet jump = action_bit(ACTION_JUMP), run = action_bit(ACTION_RUN);
    Input input = {.bindings = &default_bindings, .down = run};
    input_add_key(&input, KEYCODE_SPACE, ' ');
    TickInput first = input_take(&input, 1, 2), second = input_take(&input, 1, 1);
    ck_assert_uint_eq(first.pressed, jump);
    ck_assert_uint_eq(first.held, jump | run);
    ck_assert_uint_eq(second.pressed, 0);
    ck_assert_uint_eq(second.held, run);
}
END_TEST

START_TEST(text_that_comes_after_its_key_stays_with_it)
{
    Input input = {.bindings = &default_bindings};
    input_add_key(&input, KEYCODE_GRAVE, 0);
    input_add_text(&input, '|'); /* as on a Norwegian keyboard */
    input_add_text(&input, 'x');
    TickInput first = input_take(&input, 1, 1);
    ck_assert_uint_eq(first.pressed, action_bit(ACTION_CONSOLE));
    ck_assert_str_eq(first.typed, "|");
    ck_assert_str_eq(input_take(&input, 1, 1).typed, "x");
}
END_TEST

/* Each key is written as one letter, both as it goes in and as it comes out. */
START_TEST(presses_text_and_commands_come_out_once_each_and_in_order)
{
    static const struct {
        Key key;
        char typed, letter;
    } KEYS[] = {{KEYCODE_ESCAPE, 0, 'E'}, {KEYCODE_F2, 0, 'L'},  {KEYCODE_EQUAL, '=', '='},
                {KEYCODE_NONE, 'x', 'x'}, {KEYCODE_Z, 'z', 'z'}, {KEYCODE_F6, 0, 'C'}};
    Bindings bindings = default_bindings;
    bindings.commands[KEYCODE_F6] = "C";
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        Input input = {.bindings = &bindings};
        char given[41] = "", taken[2 * sizeof given] = "", *next = taken;
        for (size_t i = 0; i < sizeof given - 1; i++) {
            size_t which = random_next(&seed) % (sizeof KEYS / sizeof *KEYS);
            input_add_key(&input, KEYS[which].key, KEYS[which].typed);
            given[i] = KEYS[which].letter;
        }
        for (size_t tick = 0; tick < sizeof given; tick++) {
            const char *commands = input_take_commands(&input);
            if (commands)
                *next++ = *commands;
            TickInput controls = input_take(&input, 1, 1);
            if (controls.pressed == action_bit(ACTION_BRIGHTER))
                ck_assert_str_eq(controls.typed, "=");
            else if (controls.pressed)
                *next++ = controls.pressed == action_bit(ACTION_ESCAPE) ? 'E' : 'L';
            for (int i = 0; i < TYPED_LIMIT && controls.typed[i]; i++)
                *next++ = controls.typed[i];
        }
        ck_assert_str_eq(taken, given);
    }
}
END_TEST

START_TEST(the_mouse_is_shared_evenly_among_ticks)
{
    Input input = {.mouse_x = 250, .mouse_y = -25};
    for (int32_t owed = 25; owed >= 10; owed -= 10) {
        TickInput controls = input_take(&input, 10, owed);
        ck_assert_int_eq(controls.mouse_x, 100);
        ck_assert_int_eq(controls.mouse_y, -10);
    }
    ck_assert_int_eq(input_take(&input, 10, 10).mouse_x, 50);
    ck_assert_int_eq(input.mouse_y, 0);
}
END_TEST

START_TEST(a_stick_holds_its_key_for_its_share_of_the_ticks)
{
    Input input = {.sticks = {.walk = {FULL_DEFLECTION / 4, -FULL_DEFLECTION}, .look = {3, -2}}};
    int rightward = 0;
    for (int tick = 0; tick < 100; tick++) {
        TickInput controls = input_take(&input, 1, 1);
        rightward += (controls.held & action_bit(ACTION_RIGHT)) != 0;
        ck_assert_uint_eq(controls.held & ~action_bit(ACTION_RIGHT), action_bit(ACTION_FORWARD));
        ck_assert(controls.mouse_x == 3 && controls.mouse_y == -2);
    }
    ck_assert_int_eq(rightward, 25);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, keys_are_bound_by_the_kernels_numbers);
    tcase_add_test(tests, other_keys_do_nothing);
    tcase_add_test(tests, a_stick_holds_its_key_for_its_share_of_the_ticks);
    tcase_add_test(tests, a_tap_between_ticks_lasts_one_tick);
    tcase_add_test(tests, text_that_comes_after_its_key_stays_with_it);
    tcase_add_test(tests, presses_text_and_commands_come_out_once_each_and_in_order);
    tcase_add_test(tests, the_mouse_is_shared_evenly_among_ticks);
}
