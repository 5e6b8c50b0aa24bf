/* The brightness setting, against pow(). */
#include "render/view/palette.h"

#include <math.h>

#include "tests/support/suite.h"

START_TEST(brightness_is_a_gamma)
{
    Rgb colours[256], shown[256];
    for (int i = 0; i < 256; i++)
        colours[i] = (Rgb){(uint8_t)i, (uint8_t)(255 - i), 0};
    palette_brighten(shown, colours, _i);
    for (int i = 0; i < 256; i++) {
        ck_assert_double_eq_tol(shown[i].red, 255 * pow(i / 255.0, 1 - _i / 16.0), 0.51);
        ck_assert_int_eq(shown[255 - i].green, shown[i].red);
        ck_assert_int_eq(shown[i].blue, 0);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, brightness_is_a_gamma, -BRIGHTNESS_LIMIT, BRIGHTNESS_LIMIT + 1);
}
