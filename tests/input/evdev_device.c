#include "input/evdev_device.h"

#include <libevdev/libevdev.h>

#include "tests/support/suite.h"

static Device make_device(unsigned button, const unsigned *axes, int count, int32_t most)
{
    Device device = {.state = libevdev_new()};
    libevdev_enable_event_code(device.state, EV_KEY, button, NULL);
    for (int i = 0; i < count; i++)
        libevdev_enable_event_code(device.state, EV_ABS, axes[i],
                                   &(struct input_absinfo){.value = most / 2, .maximum = most});
    device_find_roles(&device);
    return device;
}

static Key send(Device *device, const Feel *feel, Input *input, unsigned type, unsigned code,
                int32_t value)
{
    libevdev_set_event_value(device->state, type, code, value);
    return device_take_event(
        device, &(struct input_event){.type = type, .code = code, .value = value}, feel, input);
}

static Sticks lean(Device *pad, unsigned axis, int32_t value)
{
    Input input = {0};
    send(pad, &default_feel, &input, EV_ABS, axis, value);
    device_add_sticks(pad, &default_feel, &input);
    return input.sticks;
}

START_TEST(a_stick_grows_from_the_rim_of_its_dead_zone)
{
    Device pad = make_device(BTN_TRIGGER, (unsigned[]){ABS_X, ABS_Y, ABS_Z, ABS_RZ}, 4, 200);
    ck_assert_int_eq(lean(&pad, ABS_X, 119).walk[0], 0);
    ck_assert_int_eq(lean(&pad, ABS_X, 160).walk[0], LEAN_FULL / 2);
    ck_assert_int_eq(lean(&pad, ABS_X, 0).walk[0], -LEAN_FULL);
    ck_assert_int_eq(lean(&pad, ABS_Y, 0).walk[1], -724); /* a corner is no faster: 1024 / root 2 */
    ck_assert_int_eq(lean(&pad, ABS_Z, 200).look[0], 32);
    ck_assert_int_eq(lean(&pad, ABS_Z, 160).look[0], 8);
    device_close(&pad);
}
END_TEST

START_TEST(hats_and_buttons_are_keys)
{
    Device pad = make_device(BTN_START, NULL, 0, 0);
    libevdev_enable_event_code(pad.state, EV_ABS, ABS_HAT0X,
                               &(struct input_absinfo){.minimum = -1, .maximum = 1});
    Input input = {0};
    ck_assert_int_eq(send(&pad, &default_feel, &input, EV_KEY, BTN_START, 1), KEYCODE_PAD_START);
    ck_assert_int_eq(send(&pad, &default_feel, &input, EV_ABS, ABS_HAT0X, 1), KEYCODE_PAD_RIGHT);
    for (Key key = 0; key < KEYCODE_LIMIT; key++)
        ck_assert(device_has_key_down(&pad, key) ==
                  (key == KEYCODE_PAD_START || key == KEYCODE_PAD_RIGHT));
    device_close(&pad);
}
END_TEST

START_TEST(a_slow_mouse_loses_no_counts)
{
    Device mouse = make_device(BTN_LEFT, NULL, 0, 0);
    Input input = {0};
    for (int i = 0; i < 200; i++)
        send(&mouse, &(Feel){.inverts_mouse = true, .mouse_speed = 30}, &input, EV_REL, i % 2, 1);
    ck_assert_int_eq(input.mouse_x, 30);
    ck_assert_int_eq(input.mouse_y, -30);
    device_close(&mouse);
}
END_TEST

START_TEST(a_finger_looks_around_only_while_it_stays_down)
{
    Device pad = make_device(BTN_TOOL_FINGER, (unsigned[]){ABS_X, ABS_Y}, 2, 1024);
    libevdev_enable_event_code(pad.state, EV_KEY, BTN_TOUCH, NULL);
    static const int32_t REPORTS[][2] = {{1, 0}, {1, 128}, {0, 128}, {1, 768}, {1, 896}};
    Input input = {0};
    for (int i = 0; i < 5; i++) {
        send(&pad, &default_feel, &input, EV_KEY, BTN_TOUCH, REPORTS[i][0]);
        send(&pad, &default_feel, &input, EV_KEY, BTN_TOOL_FINGER, REPORTS[i][0]);
        send(&pad, &default_feel, &input, EV_ABS, ABS_X, REPORTS[i][1]);
        send(&pad, &default_feel, &input, EV_SYN, SYN_REPORT, 0);
    }
    ck_assert_int_eq(input.mouse_x, 3000 / 4);
    ck_assert_int_eq(input.mouse_y, 0);
    device_close(&pad);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_stick_grows_from_the_rim_of_its_dead_zone);
    tcase_add_test(tests, hats_and_buttons_are_keys);
    tcase_add_test(tests, a_slow_mouse_loses_no_counts);
    tcase_add_test(tests, a_finger_looks_around_only_while_it_stays_down);
}
