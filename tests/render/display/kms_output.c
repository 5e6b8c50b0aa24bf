#include "render/display/kms/kms_output.h"

#include <drm_fourcc.h>

#include "tests/support/suite.h"

START_TEST(the_mode_suits_the_request)
{
    static const drmModeModeInfo MODES[] = {
        {.hdisplay = 1280, .vdisplay = 800, .vrefresh = 60},
        {.hdisplay = 1920, .vdisplay = 1080, .vrefresh = 120},
        {.hdisplay = 1920, .vdisplay = 1080, .vrefresh = 50},
    };
    ck_assert_ptr_eq(kms_output_choose_mode(MODES, 3, &(KmsRequest){0}, NULL), &MODES[0]);
    KmsRequest request = {.size = {1920, 1080}};
    ck_assert_ptr_eq(kms_output_choose_mode(MODES, 3, &request, NULL), &MODES[1]);
    request.rate = 50;
    ck_assert_ptr_eq(kms_output_choose_mode(MODES, 3, &request, NULL), &MODES[2]);
    request.rate = 60;
    ck_assert_ptr_null(kms_output_choose_mode(MODES, 3, &request, NULL));
}
END_TEST

START_TEST(the_consoles_mode_is_kept_if_the_screen_has_it)
{
    static const drmModeModeInfo MODES[] = {
        {.hdisplay = 1024, .vdisplay = 768, .type = DRM_MODE_TYPE_PREFERRED},
        {.hdisplay = 800, .vdisplay = 600},
        {.hdisplay = 640, .vdisplay = 480, .type = DRM_MODE_TYPE_USERDEF},
    };
    const drmModeModeInfo listed = {.hdisplay = 800, .vdisplay = 600}, unlisted = {.hdisplay = 9};
    const KmsRequest none = {0}, request = {.size = {1024, 768}};
    ck_assert_ptr_eq(kms_output_choose_mode(MODES, 3, &none, &listed), &MODES[1]);
    ck_assert_ptr_eq(kms_output_choose_mode(MODES, 3, &none, &unlisted), &MODES[2]);
    ck_assert_ptr_eq(kms_output_choose_mode(MODES, 2, &none, &unlisted), &MODES[0]);
    ck_assert_ptr_eq(kms_output_choose_mode(MODES, 3, &request, &listed), &MODES[0]);
}
END_TEST

START_TEST(a_panel_gets_a_format_that_it_takes)
{
    static const uint32_t OFFERED[] = {DRM_FORMAT_R8, DRM_FORMAT_RGB565, DRM_FORMAT_XRGB8888};
    PanelFormat format = PANEL_INDEXED;
    ck_assert(!kms_output_choose_format(&format, OFFERED, 1, 24));
    ck_assert(kms_output_choose_format(&format, OFFERED, 2, 24) && format == PANEL_RGB565);
    ck_assert(kms_output_choose_format(&format, OFFERED, 3, 24) && format == PANEL_XRGB8888);
    ck_assert(kms_output_choose_format(&format, OFFERED, 3, 16) && format == PANEL_RGB565);
    ck_assert(kms_output_choose_format(&format, OFFERED + 2, 1, 16) && format == PANEL_XRGB8888);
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
    mode = (drmModeModeInfo){.clock = 1, .htotal = 320, .vtotal = 240}; /* an SPI panel */
    ck_assert_int_eq(kms_output_period(&mode), 1000000000 / 60);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_mode_suits_the_request);
    tcase_add_test(tests, the_consoles_mode_is_kept_if_the_screen_has_it);
    tcase_add_test(tests, a_panel_gets_a_format_that_it_takes);
    tcase_add_test(tests, periods_are_those_of_the_television_standards);
}
