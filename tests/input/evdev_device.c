#include "tests/input/fake_device.h"
#include "tests/support/suite.h"

enum { X_Y = 1 << ABS_X | 1 << ABS_Y };

/* One report, as the kernel sends it: only what has changed. */
static void report(Device *device, const Sensitivity *sensitivity, Input *input, bool touches,
                   int32_t x, int32_t y)
{
    const struct input_event events[] = {EVENT(EV_KEY, BTN_TOUCH, touches),
                                         EVENT(EV_KEY, BTN_TOOL_FINGER, touches),
                                         EVENT(EV_ABS, ABS_X, x), EVENT(EV_ABS, ABS_Y, y)};
    for (const struct input_event *event = events; event < events + 4; event++)
        if (libevdev_has_event_code(device->state, event->type, event->code) &&
            libevdev_get_event_value(device->state, event->type, event->code) != event->value)
            fake_event(device, sensitivity, input, *event);
    fake_event(device, sensitivity, input, EVENT(EV_SYN, SYN_REPORT, 0));
}

START_TEST(a_slow_mouse_loses_no_counts)
{
    Device mouse = fake_device(BTN_LEFT, 1, 0, 0, 0);
    Input input = {0};
    for (int i = 0; i < 200; i++)
        fake_event(&mouse, &(Sensitivity){.inverts_mouse = true, .mouse_speed = 30}, &input,
                   EVENT(EV_REL, i % 2, 1));
    ck_assert_int_eq(input.mouse_x, 30);
    ck_assert_int_eq(input.mouse_y, -30);
    device_close(&mouse);
}
END_TEST

START_TEST(a_finger_looks_around_only_while_it_stays_down)
{
    bool is_screen = _i;
    Device device = is_screen ? fake_device(BTN_TOUCH, 1, X_Y, 0, 1024)
                              : fake_device(BTN_TOOL_FINGER, 1 | 1 << (BTN_TOUCH - BTN_TOOL_FINGER),
                                            X_Y, 0, 1024);
    ck_assert(device.roles[is_screen ? ROLE_TOUCHSCREEN : ROLE_TOUCHPAD]);
    static const int32_t REPORTS[][2] = {{1, 0}, {1, 128}, {0, 128}, {1, 768}, {1, 896}};
    Input input = {0};
    for (int i = 0; i < 5; i++)
        report(&device, &default_sensitivity, &input, REPORTS[i][0], REPORTS[i][1], 500);
    /* The first of two fingers lifts, and the place becomes the other's. */
    fake_event(&device, &default_sensitivity, &input, EVENT(EV_ABS, ABS_MT_TRACKING_ID, -1));
    report(&device, &default_sensitivity, &input, true, 10, 10);
    ck_assert_int_eq(input.mouse_x, 3000 / 4);
    ck_assert_int_eq(input.mouse_y, 0);
    device_close(&device);
}
END_TEST

/* With one turn, the top of the picture is at the screen's own right. */
START_TEST(a_touchscreen_is_turned_with_its_picture)
{
    static const int32_t EXPECTED[][2] = {{750, 0}, {0, -750}, {-750, 0}, {0, 750}};
    Device screen = fake_device(BTN_TOUCH, 1, X_Y, 0, 1024);
    Sensitivity sensitivity = {.mouse_speed = 100, .screen_turns = _i};
    Input input = {0};
    report(&screen, &sensitivity, &input, true, 256, 500);
    report(&screen, &sensitivity, &input, true, 512, 500);
    ck_assert_int_eq(input.mouse_x, EXPECTED[_i][0]);
    ck_assert_int_eq(input.mouse_y, EXPECTED[_i][1]);
    device_close(&screen);
}
END_TEST

START_TEST(a_tablet_spans_a_full_turn_and_starts_where_it_is)
{
    Device tablet = fake_device(BTN_LEFT, 7, X_Y, 0, 32768);
    ck_assert(tablet.roles[ROLE_TABLET]);
    Input input = {0};
    report(&tablet, &default_sensitivity, &input, false, 16384, 16384);
    report(&tablet, &default_sensitivity, &input, false, 8192, 32768);
    ck_assert_int_eq(input.mouse_x, -90 * 16);
    ck_assert_int_eq(input.mouse_y, 90 * 16);
    device_close(&tablet);
}
END_TEST

START_TEST(an_accelerometer_is_not_used)
{
    Device sensor = fake_device(0, 0, X_Y | 1 << ABS_Z, 0, 1024);
    for (int role = 0; role < ROLE_COUNT; role++)
        ck_assert(!sensor.roles[role]);
    device_close(&sensor);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_slow_mouse_loses_no_counts);
    tcase_add_loop_test(tests, a_finger_looks_around_only_while_it_stays_down, 0, 2);
    tcase_add_loop_test(tests, a_touchscreen_is_turned_with_its_picture, 0, 4);
    tcase_add_test(tests, a_tablet_spans_a_full_turn_and_starts_where_it_is);
    tcase_add_test(tests, an_accelerometer_is_not_used);
}
