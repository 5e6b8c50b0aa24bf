#include "app/linux/seat/idle_detector.h"

#include "tests/support/suite.h"

/* Counts the frames drawn in the last of ten seconds, at 50 a second. The texture in sight and the
 * lamp on it each change at an interval, in milliseconds. */
static int count_frames(uint32_t texture_interval, uint32_t lamp_interval)
{
    IdleDetector idle_detector = {0};
    int count = 0;
    for (uint32_t time = 0; time < 10000; time += 20) {
        FrameKey key = {.view = 1, .light = time / lamp_interval, .milliseconds = time};
        if (idle_detector_holds(&idle_detector, key))
            continue;
        uint8_t pixels[] = {(uint8_t)(time / texture_interval), (uint8_t)key.light};
        idle_detector_note(&idle_detector, key, &(Frame){pixels, 2, 1, 2});
        count += time >= 9000;
    }
    return count;
}

START_TEST(only_what_is_seen_to_change_is_drawn)
{
    ck_assert_int_eq(count_frames(UINT32_MAX, UINT32_MAX), 0);
    ck_assert_int_eq(count_frames(UINT32_MAX, 100), 10);
    ck_assert_int_eq(count_frames(200, UINT32_MAX), 50);
    ck_assert_int_eq(count_frames(20, 100), 50);
    ck_assert_int_eq(count_frames(20, 20), 50);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, only_what_is_seen_to_change_is_drawn);
}
