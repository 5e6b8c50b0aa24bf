/* The buttons and axes are those of Linux's drivers: hid-input, hid-dr, hid-sony and xpad. */
#include "tests/input/fake_device.h"
#include "tests/support/suite.h"

enum {
    X_Y = 1 << ABS_X | 1 << ABS_Y,
    Z_RZ = 1 << ABS_Z | 1 << ABS_RZ,
    RX_RY = 1 << ABS_RX | 1 << ABS_RY,
    TWELVE_BUTTONS = 0xFFF,
    XPAD_BUTTONS = 0x7CDB, /* all but C, Z, TL2 and TR2 */
};

static Sticks sticks_of(Device *pad)
{
    Input input = {0};
    device_add_sticks(pad, &default_sensitivity, &input);
    return input.sticks;
}

static Sticks lean_at(Device *pad, unsigned axis, int32_t value, int seconds)
{
    struct input_event event = EVENT(EV_ABS, axis, value);
    event.input_event_sec = seconds;
    fake_event(pad, &default_sensitivity, &(Input){0}, event);
    return sticks_of(pad);
}

static Sticks deflection(Device *pad, unsigned axis, int32_t value)
{
    return lean_at(pad, axis, value, 1);
}

static void assert_still(Sticks sticks)
{
    ck_assert_mem_eq(&sticks, &(Sticks){0}, sizeof sticks);
}

/* With hands off, and the axes in `at_end` at 0. */
static Device open_pad(unsigned first, uint32_t buttons, uint32_t axes, uint32_t at_end)
{
    Device pad = fake_device(first, buttons, axes, 100, 200);
    for (unsigned axis = ABS_X; axis <= ABS_RZ; axis++)
        if (at_end >> axis & 1)
            libevdev_set_event_value(pad.state, EV_ABS, axis, 0);
    device_find_roles(&pad);
    assert_still(sticks_of(&pad));
    return pad;
}

START_TEST(a_stick_grows_from_the_rim_of_its_dead_zone)
{
    Device pad = open_pad(BTN_TRIGGER, TWELVE_BUTTONS, X_Y | Z_RZ, 0);
    ck_assert_int_eq(deflection(&pad, ABS_X, 119).walk[0], 0);
    ck_assert_int_eq(deflection(&pad, ABS_X, 160).walk[0], FULL_DEFLECTION / 2);
    ck_assert_int_eq(deflection(&pad, ABS_X, 0).walk[0], -FULL_DEFLECTION);
    ck_assert_int_eq(deflection(&pad, ABS_Y, 0).walk[1],
                     -724); /* a corner is no faster: 1024 / root 2 */
    ck_assert_int_eq(deflection(&pad, ABS_Z, 200).look[0], 32);
    ck_assert_int_eq(deflection(&pad, ABS_Z, 160).look[0], 8);
    device_close(&pad);
}
END_TEST

/* An LED controller stays as a pad is between being plugged in and its first report. */
START_TEST(an_axis_counts_once_it_has_been_seen_at_rest)
{
    Device pad = fake_device(BTN_TRIGGER, TWELVE_BUTTONS,
                             X_Y | Z_RZ | 1 << ABS_HAT0X | 1 << ABS_HAT0Y, 0, 200);
    assert_still(sticks_of(&pad));
    for (Key key = 0; key < KEYCODE_LIMIT; key++)
        ck_assert(!device_has_key_down(&pad, key));
    assert_still(deflection(&pad, ABS_X, 10));
    for (unsigned axis = ABS_X; axis <= ABS_RZ; axis++)
        fake_event(&pad, &default_sensitivity, &(Input){0}, EVENT(EV_ABS, axis, 100));
    assert_still(sticks_of(&pad));
    ck_assert_int_eq(deflection(&pad, ABS_Y, 0).walk[1], -FULL_DEFLECTION);
    ck_assert_int_eq(deflection(&pad, ABS_Z, 0).look[0], -32);
    device_close(&pad);
}
END_TEST

START_TEST(the_right_stick_looks_and_triggers_do_not)
{
    static const struct {
        uint32_t axes, triggers;
        unsigned across, down;
    } PADS[] = {
        {Z_RZ, 0, ABS_Z, ABS_RZ},                /* Logitech Dual Action */
        {Z_RZ | 1 << ABS_RX, 0, ABS_RX, ABS_RZ}, /* DragonRise */
        {Z_RZ | RX_RY, Z_RZ, ABS_RX, ABS_RY},    /* Xbox */
        {Z_RZ | RX_RY, RX_RY, ABS_Z, ABS_RZ},    /* other makers' pads for the PlayStation 4 */
    };
    Device pad = open_pad(BTN_SOUTH, XPAD_BUTTONS, X_Y | PADS[_i].axes, PADS[_i].triggers);
    for (unsigned axis = ABS_Z; axis <= ABS_RZ; axis++)
        for (int second = 1; PADS[_i].triggers >> axis & 1 && second <= 5; second++)
            assert_still(lean_at(&pad, axis, second % 2 ? 0 : 100, 10 * second));
    ck_assert_int_eq(deflection(&pad, PADS[_i].across, 200).look[0], 32);
    deflection(&pad, PADS[_i].across, 100);
    ck_assert_int_eq(deflection(&pad, PADS[_i].down, 0).look[1], -32);
    device_close(&pad);
}
END_TEST

START_TEST(a_throttle_does_not_turn_the_view_even_after_passing_its_middle)
{
    unsigned throttle = _i ? ABS_RZ : ABS_Z;
    Device stick = open_pad(BTN_TRIGGER, TWELVE_BUTTONS, X_Y | Z_RZ, 1 << throttle);
    for (int32_t value = 0; value <= 200; value += 10)
        assert_still(deflection(&stick, throttle, value));
    ck_assert_int_eq(deflection(&stick, ABS_Y, 0).walk[1], -FULL_DEFLECTION);
    device_close(&stick);
}
END_TEST

START_TEST(a_stick_that_was_held_at_the_start_works_after_a_rest)
{
    Device pad = open_pad(BTN_TRIGGER, TWELVE_BUTTONS, X_Y | Z_RZ, 1 << ABS_Z);
    lean_at(&pad, ABS_Z, 100, 10);
    ck_assert_int_eq(lean_at(&pad, ABS_Z, 200, 11).look[0], 32);
    device_close(&pad);
}
END_TEST

START_TEST(buttons_go_by_their_places)
{
    static const Key KEYS[] = {KEYCODE_PAD_SOUTH,  KEYCODE_PAD_EAST,  KEYCODE_PAD_WEST,
                               KEYCODE_PAD_NORTH,  KEYCODE_PAD_L1,    KEYCODE_PAD_R1,
                               KEYCODE_PAD_SELECT, KEYCODE_PAD_START, KEYCODE_PAD_L3};
    static const struct {
        int vendor;
        unsigned first;
        uint32_t buttons;
        unsigned numbers[sizeof KEYS / sizeof *KEYS]; /* of those keys, from `first` */
    } PADS[] = {
        {0x046d, BTN_TRIGGER, TWELVE_BUTTONS, {1, 2, 0, 3, 4, 5, 8, 9, 10}}, /* Dual Action */
        {0x0079, BTN_TRIGGER, TWELVE_BUTTONS, {2, 1, 3, 0, 4, 5, 8, 9, 10}}, /* DragonRise */
        {0x0f0d, BTN_SOUTH, 0x1FFF, {1, 2, 0, 3, 4, 5, 8, 9, 10}},           /* Hori */
        {0x045e, BTN_SOUTH, XPAD_BUTTONS, {0, 1, 3, 4, 6, 7, 10, 11, 13}},   /* Xbox 360 */
        {0x045e, BTN_SOUTH, 0x3FF, {0, 1, 2, 3, 4, 5, 6, 7, 8}},     /* Xbox One, wireless */
        {0x1532, BTN_SOUTH, 0xFFFF, {0, 1, 3, 4, 6, 7, 10, 11, 13}}, /* for Android */
        {0x054c, BTN_SOUTH, 0x7FDB, {0, 1, 4, 3, 6, 7, 10, 11, 13}}, /* DualShock 4 */
    };
    Device pad = fake_device(PADS[_i].first, PADS[_i].buttons, 0, 0, 0);
    libevdev_set_id_vendor(pad.state, PADS[_i].vendor);
    device_find_roles(&pad);
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        unsigned code = PADS[_i].first + PADS[_i].numbers[i];
        ck_assert_int_eq(
            fake_event(&pad, &default_sensitivity, &(Input){0}, EVENT(EV_KEY, code, 1)), KEYS[i]);
        for (Key key = 0; key < KEYCODE_LIMIT; key++)
            ck_assert(device_has_key_down(&pad, key) == (key == KEYS[i]));
        fake_event(&pad, &default_sensitivity, &(Input){0}, EVENT(EV_KEY, code, 0));
    }
    device_close(&pad);
}
END_TEST

START_TEST(the_cross_is_a_hat_or_four_buttons)
{
    Device pad = fake_device(BTN_SOUTH, XPAD_BUTTONS, 0, 0, 0);
    libevdev_enable_event_code(pad.state, EV_KEY, BTN_DPAD_UP, NULL);
    libevdev_enable_event_code(pad.state, EV_ABS, ABS_HAT0X,
                               &(struct input_absinfo){.minimum = -1, .maximum = 1});
    device_find_roles(&pad);
    Input input = {0};
    ck_assert_int_eq(fake_event(&pad, &default_sensitivity, &input, EVENT(EV_KEY, BTN_DPAD_UP, 1)),
                     KEYCODE_PAD_UP);
    ck_assert_int_eq(fake_event(&pad, &default_sensitivity, &input, EVENT(EV_ABS, ABS_HAT0X, 1)),
                     KEYCODE_PAD_RIGHT);
    for (Key key = 0; key < KEYCODE_LIMIT; key++)
        ck_assert(device_has_key_down(&pad, key) ==
                  (key == KEYCODE_PAD_UP || key == KEYCODE_PAD_RIGHT));
    device_close(&pad);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_stick_grows_from_the_rim_of_its_dead_zone);
    tcase_add_test(tests, an_axis_counts_once_it_has_been_seen_at_rest);
    tcase_add_loop_test(tests, the_right_stick_looks_and_triggers_do_not, 0, 4);
    tcase_add_loop_test(tests, a_throttle_does_not_turn_the_view_even_after_passing_its_middle, 0,
                        2);
    tcase_add_test(tests, a_stick_that_was_held_at_the_start_works_after_a_rest);
    tcase_add_loop_test(tests, buttons_go_by_their_places, 0, 7);
    tcase_add_test(tests, the_cross_is_a_hat_or_four_buttons);
}
