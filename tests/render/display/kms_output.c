#include "render/display/kms_output.h"

#include "tests/support/suite.h"

START_TEST(the_mode_suits_the_size)
{
    static const drmModeModeInfo MODES[] = {
        {.hdisplay = 1280, .vdisplay = 800},  {.hdisplay = 3840, .vdisplay = 2160},
        {.hdisplay = 1920, .vdisplay = 1080}, {.hdisplay = 1920, .vdisplay = 1080},
        {.hdisplay = 640, .vdisplay = 480},
    };
    ck_assert_ptr_eq(kms_output_choose_mode(MODES, 5, (Extent){0, 0}), &MODES[0]);
    ck_assert_ptr_eq(kms_output_choose_mode(MODES, 5, (Extent){320, 200}), &MODES[0]);
    ck_assert_ptr_eq(kms_output_choose_mode(MODES, 5, (Extent){640, 480}), &MODES[4]);
    ck_assert_ptr_eq(kms_output_choose_mode(MODES, 5, (Extent){1920, 1080}), &MODES[2]);
    ck_assert_ptr_eq(kms_output_choose_mode(MODES, 5, (Extent){1366, 768}), &MODES[2]);
    ck_assert_ptr_null(kms_output_choose_mode(MODES, 5, (Extent){4000, 100}));
}
END_TEST

START_TEST(periods_are_those_of_the_television_standards)
{
    drmModeModeInfo mode = {.clock = 148500, .htotal = 2200, .vtotal = 1125};
    ck_assert_int_eq(kms_output_period(&mode), 1000000000 / 60);
    mode = (drmModeModeInfo){
        .clock = 74250, .htotal = 2640, .vtotal = 1125, .flags = DRM_MODE_FLAG_INTERLACE};
    ck_assert_int_eq(kms_output_period(&mode), 1000000000 / 50);
    ck_assert_int_eq(kms_output_period(&(drmModeModeInfo){0}), 1000000000 / 60);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_mode_suits_the_size);
    tcase_add_test(tests, periods_are_those_of_the_television_standards);
}
