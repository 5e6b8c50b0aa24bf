/* The commands for light, from a .map to the lamp totals and the view. */
#include <stdlib.h>
#include <string.h>

#include "app/viewer/console.h"
#include "data/world/light_styles.h"
#include "tests/support/baked.h"
#include "tests/support/library.h"
#include "tests/support/map_text.h"
#include "tests/support/suite.h"

static Baked hall;
static Viewing viewing;
static Viewer *viewer;

/* `keys` are those of the one baked lamp. */
static void build(const char *keys)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "fog=0.05 1 0.5 0;_horizon=900");
    map_text_room(&map, point_make(-128, -128, 0), point_make(128, 128, 128), "wall");
    map_text_entity(&map, "info_player_start", "origin=0 0 24");
    map_text_entity(&map, "light", "origin=0 0 64;targetname=one;%s", keys);
    map_text_entity(&map, "light_moving",
                    "origin=0 0 64;target=a;targetname=moving;speed=50;light=200;_color=1 0.5 0");
    map_text_entity(&map, "path_corner", "origin=-50 0 64;targetname=a;target=b");
    map_text_entity(&map, "path_corner", "origin=50 0 64;targetname=b");
    for (int i = 0; i < 2; i++) {
        map_text_entity(&map, "trigger_multiple", "target=%s", i ? "moving" : "one");
        map_text_box(&map, point_make(i ? -128 : 100, 100, 0), point_make(i ? -100 : 128, 128, 64),
                     "trigger");
    }
    hall = baked_from_text(map.text);
    map_text_free(&map);
    viewer = viewing_open(&viewing, &hall.level);
}

static void finish(void)
{
    viewing_close(&viewing);
    baked_free(&hall);
}

static View after(const char *commands)
{
    ConsoleOutput output = {0};
    ck_assert_msg(console_run(viewer, commands, &output), "%s", output.error);
    return viewing_view(&viewing, FIXED16_ONE);
}

/* Runs the commands, and sums one channel of the lightmaps over the whole level. */
static double light_after(const char *commands, int channel)
{
    after(commands);
    double sum = 0;
    for (uint32_t i = 0; i < hall.level.surface_count; i++) {
        const Surface *surface = &hall.level.surfaces[i];
        for (int j = 0; surface->kind == SURFACE_LIT &&
                        j < surface_sample_columns(surface) * surface_sample_rows(surface);
             j++)
            sum += (int32_t)lightmaps_totals(viewing_lightmaps(&viewing), i)[j].channel[channel];
    }
    return sum;
}

START_TEST(a_lamp_is_dimmed_recoloured_and_switched)
{
    build("light=300");
    const double full = light_after("", 1);
    ck_assert_double_gt(full, 0);
    ck_assert_double_eq_tol(light_after("lamp one 50", 1) / full, 0.5, 0.005);
    ck_assert_double_eq_tol(light_after("lamp #1 200 100 25 0", 1) / full, 0.5, 0.005);
    ck_assert_double_eq_tol(light_after("", 0) / full, 2, 0.005);
    ck_assert_double_eq(light_after("", 2), 0);
    ck_assert_double_eq(light_after("lamp all 100 100 100 100", 1), full);
    ck_assert_double_eq(light_after("hold switch 0.01", 1), 0);
    ck_assert_double_eq(light_after("hold switch 0.01", 1), full);
    finish();
}
END_TEST

START_TEST(flicker_can_be_stilled)
{
    build("style=4");
    const double full = light_after("", 1);
    ck_assert_double_eq(light_after("wait 0.1", 1), 0);
    ck_assert_double_eq(light_after("wait 0.1", 1), full);
    ck_assert_double_eq(light_after("wait 0.1; flicker off", 1), full);
    ck_assert_double_eq(light_after("wait 0.2", 1), full);
    ck_assert_double_eq(light_after("flicker on", 1), 0);
    finish();
}
END_TEST

START_TEST(every_style_starts_full_and_varies)
{
    for (uint32_t style = 0; style < 64; style++) {
        ck_assert_int_eq(style_level(style, 0), FIXED16_ONE);
        Fixed16 least = FIXED16_ONE;
        for (uint32_t time = 0; time < 20000; time += 10) {
            ck_assert(style_level(style, time) >= 0 && style_level(style, time) <= 2 * FIXED16_ONE);
            least = int_min(least, style_level(style, time));
        }
        ck_assert(style < 1 || style > 11 || least < FIXED16(0.9));
        ck_assert((style > 0 && style < 32) || least == FIXED16_ONE);
    }
}
END_TEST

START_TEST(a_path_lamp_goes_there_and_back)
{
    static const int expected[] = {-50, 0, 50, 0, -50};
    build("light=300");
    for (int second = 0; second < 5; second++) {
        View view = after(second ? "wait 1" : "");
        ck_assert_int_eq(view.dynamic_lamp_count, 1);
        ck_assert_double_eq_tol(view.dynamic_lamps->position.x / 65536.0, expected[second], 0.1);
        ck_assert(view.dynamic_lamps->light[0] == 200 && view.dynamic_lamps->light[1] == 100 &&
                  view.dynamic_lamps->reach == FIXED16(200));
    }
    ck_assert_int_eq(after("lamp moving 0").dynamic_lamp_count, 0);
    View view = after("hold hand-lamp 0.01");
    ck_assert(view.dynamic_lamp_count == 1 && view.dynamic_lamps->aim.x == FIXED30_ONE);
    ck_assert_int_eq(after("hand-lamp off").dynamic_lamp_count, 0);
    finish();
}
END_TEST

START_TEST(air_and_flares_come_from_the_level_and_the_console)
{
    build("_flare=100");
    View view = after("");
    ck_assert(view.air.fog == FIXED16(0.05) + 1 && view.air.horizon == FIXED16(900));
    ck_assert(view.air.colour.red == 255 && view.air.colour.green == 128 &&
              view.air.colour.blue == 0);
    ck_assert(view.flare_count == 1 && view.flares->strength > FIXED16(0.9));
    view = after("fog 0.25 0 0 100; horizon 0; filter rain 50; filter edge 100; lamp one 0");
    ck_assert(view.air.fog == FIXED16(0.25) && view.air.colour.blue == 255 && !view.air.horizon);
    ck_assert(view.air.rain == FIXED16(0.5) && view.air.edge_fade == FIXED16_ONE && !view.air.mist);
    ck_assert_int_eq(view.flare_count, 0);
    finish();
}
END_TEST

START_TEST(a_trigger_switches_the_lamps_that_it_is_aimed_at)
{
    build("light=300;spawnflags=1");
    ck_assert_double_eq(light_after("wait 1", 1), 0);
    ck_assert_double_gt(light_after("goto 110 110 46; wait 0.1; goto 0 0 46; wait 1", 1), 0);
    ck_assert_double_eq(light_after("goto 110 110 46; wait 0.1", 1), 0);
    ck_assert_int_eq(after("").dynamic_lamp_count, 1);
    ck_assert_int_eq(after("goto -110 110 46; wait 0.1").dynamic_lamp_count, 0);
    finish();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_trigger_switches_the_lamps_that_it_is_aimed_at);
    tcase_add_test(tests, a_lamp_is_dimmed_recoloured_and_switched);
    tcase_add_test(tests, flicker_can_be_stilled);
    tcase_add_test(tests, every_style_starts_full_and_varies);
    tcase_add_test(tests, a_path_lamp_goes_there_and_back);
    tcase_add_test(tests, air_and_flares_come_from_the_level_and_the_console);
}
