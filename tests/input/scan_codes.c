/* The byte sequences are those of IBM's scan code set 1. */
#include "input/dos/scan_codes.h"

#include "tests/input/drained.h"
#include "tests/support/suite.h"

static Drained after(const char *bytes)
{
    ScanCodes codes = {0};
    Input input = {.bindings = &default_bindings};
    for (; *bytes; bytes++)
        scan_codes_take(&codes, (uint8_t)*bytes, &input);
    return drain(&input);
}

START_TEST(a_key_is_held_until_it_is_released)
{
    ck_assert_uint_eq(after("\x11").down, action_bit(ACTION_FORWARD));
    ck_assert_uint_eq(after("\x11\x11\x91").down, 0);
    ck_assert_uint_eq(after("\x11\x91").pressed, action_bit(ACTION_FORWARD));
    ck_assert_uint_eq(after("\x11\xE0\x48\x91").down, action_bit(ACTION_FORWARD));
}
END_TEST

START_TEST(a_repeat_is_no_press)
{
    ScanCodes codes = {.is_down[KEYCODE_V] = true};
    Input input = {.bindings = &default_bindings};
    scan_codes_take(&codes, 0x2F, &input);
    ck_assert_uint_eq(drain(&input).pressed, 0);
}
END_TEST

START_TEST(an_arrow_under_num_lock_does_not_run)
{
    ck_assert_uint_eq(after("\xE0\x2A\xE0\x4B").down, action_bit(ACTION_TURN_LEFT));
    ck_assert_uint_eq(after("\x2A\xE0\xAA\xE0\x4B").down,
                      action_bit(ACTION_TURN_LEFT) | action_bit(ACTION_RUN));
}
END_TEST

START_TEST(pause_is_one_press)
{
    Drained input = after("\xE1\x1D\x45\xE1\x9D\xC5\x1E");
    ck_assert_uint_eq(input.pressed, action_bit(ACTION_PAUSE) | action_bit(ACTION_LEFT));
    ck_assert_uint_eq(input.down, action_bit(ACTION_LEFT));
}
END_TEST

START_TEST(keys_type_and_repeat)
{
    Drained input =
        after("\x20\xA0\x18\x18\x98\x39\x36\x04\x27\xB6\x02\x0B\x35\x0E\xE0\x48\xE0\x1C");
    ck_assert_str_eq(input.typed, "doo #:10/\b\x10\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, keys_type_and_repeat);
    tcase_add_test(tests, a_key_is_held_until_it_is_released);
    tcase_add_test(tests, a_repeat_is_no_press);
    tcase_add_test(tests, an_arrow_under_num_lock_does_not_run);
    tcase_add_test(tests, pause_is_one_press);
}
