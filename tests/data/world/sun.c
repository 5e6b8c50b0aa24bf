/* The time of day, in a yard with a floating plate that casts a shadow. */
#include <stdio.h>
#include <string.h>

#include "app/viewer/console.h"
#include "tests/support/baked.h"
#include "tests/support/library.h"
#include "tests/support/map_text.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"

static Baked baked;
static Viewing viewing;
static Viewer *viewer;

static void start(const char *world_keys)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "_anglescale=1;%s", world_keys);
    map_text_room(&map, point_make(-256, -256, -8), point_make(256, 256, 256), "sky1");
    map_text_box(&map, point_make(-256, -256, -8), point_make(256, 256, 0), "wall");
    map_text_box(&map, point_make(-48, -48, 63), point_make(48, 48, 64), "wall");
    map_text_entity(&map, "info_player_start", "origin=-200 -200 32");
    baked = baked_from_text(map.text);
    map_text_free(&map);
    viewer = viewing_open(&viewing, &baked.level);
}

static void finish(void)
{
    viewing_close(&viewing);
    baked_free(&baked);
}

static bool run(const char *line)
{
    return console_run(viewer, line, &(ConsoleOutput){0});
}

static Point light_at(double x, double y)
{
    Meter meter = {&baked.level, .lightmaps = viewing_lightmaps(&viewing)};
    return meter_read(&meter, point_make(x, y, 0), point_make(0, 0, 1)).light;
}

static Point open_light(void)
{
    return light_at(-240, -240);
}

/* Where the sun starts: the yaw and pitch at which it shines. */
static const int SUNS[][2] = {{180, -45}, {20, -25}, {100, -70}, {0, -90}, {275, -20}};

START_TEST(the_day_starts_with_the_levels_own_sun)
{
    char keys[100];
    snprintf(keys, sizeof keys, "_sunlight=200;_sun_mangle=%d %d 0", SUNS[_i][0], SUNS[_i][1]);
    start(keys);
    double yaw = SUNS[_i][0] * M_PI / 180, height = -SUNS[_i][1] * M_PI / 180;
    double reach = 64 / tan(height);
    for (int c = 0; c < 3; c++)
        ck_assert_double_eq_tol(open_light().axis[c], 200 * sin(height), 1);
    ck_assert_double_eq(light_at(reach * cos(yaw), reach * sin(yaw)).y, 0);
    View view = viewing_view(&viewing, 0);
    ck_assert_mem_eq(&view.sky, &(Sky){0}, sizeof view.sky);
    ck_assert(view.flare_count == 1 && view.flares[0].in_sky);
    ck_assert_double_eq_tol(ldexp(view.flares[0].position.x, -30), -cos(yaw) * cos(height), 1e-4);
    ck_assert_double_eq_tol(ldexp(view.flares[0].position.z, -30), sin(height), 1e-4);
}
END_TEST

START_TEST(shadows_lie_away_from_the_flare_and_move_smoothly)
{
    start("_sunlight=200;_sun_mangle=150 -40 0");
    double before = 0, least = INFINITY, most = 0;
    for (int minutes = 0; minutes <= 24 * 60; minutes += 2) {
        char line[32];
        snprintf(line, sizeof line, "sun %02d:%02d", minutes / 60, minutes % 60);
        ck_assert(run(line));
        double now = light_at(-80, 20).y;
        ck_assert_msg(minutes == 0 || fabs(now - before) < 7, "a jump at %s", line);
        before = now;
        if (minutes < 9 * 60 || minutes > 15 * 60)
            continue;
        Vector sun = viewing_view(&viewing, 0).flares[0].position;
        ck_assert_double_le(light_at(-64.0 * sun.x / sun.z, -64.0 * sun.y / sun.z).y, 1);
        least = fmin(least, now);
        most = fmax(most, now);
    }
    ck_assert(least == 0 && most > 100);
}
END_TEST

START_TEST(dusk_is_red_and_night_is_dim_and_blue)
{
    start(_i ? "_sunlight2=300;fog=0.05 1 1 1" : "_sunlight=300;fog=0.05 1 1 1;_bounce=1");
    Point day = open_light();
    ck_assert(run("sun 17:30"));
    ck_assert_double_gt(open_light().x, 1.25 * open_light().z);
    ck_assert(run("sun 0:00"));
    Point night = open_light();
    ck_assert(night.x > 0 && night.z > 2 * night.x && night.z < day.z / 4);
    View view = viewing_view(&viewing, 0);
    ck_assert(view.flare_count == 0 && view.sky.all[0] < -SHADE_PLAIN / 2);
    ck_assert(view.air.colour.red < view.air.colour.blue && view.air.colour.blue < 128);
    ck_assert(run("sun 12:00"));
    ck_assert_double_eq(open_light().x, day.x);
}
END_TEST

START_TEST(keys_and_the_day_move_the_sun)
{
    start("_sunlight=200");
    ck_assert(run("sun 16:00"));
    double afternoon = open_light().y;
    static const char *const WAYS[] = {"sun 12:00; hold later 2", "sun 1:00; hold earlier 4.5",
                                       "sun 22:00; day 8; wait 6; day 0; wait 1"};
    ck_assert(run(WAYS[_i]));
    ck_assert_double_eq_tol(open_light().y, afternoon, 1.5);
    ck_assert(!run("sun 25:00") && !run("sun 7:60") && !run("sun noon") && !run("day -1"));
    ck_assert_double_eq_tol(open_light().y, afternoon, 1.5);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_loop_test(tests, the_day_starts_with_the_levels_own_sun, 0,
                        sizeof SUNS / sizeof *SUNS);
    tcase_add_test(tests, shadows_lie_away_from_the_flare_and_move_smoothly);
    tcase_add_loop_test(tests, dusk_is_red_and_night_is_dim_and_blue, 0, 2);
    tcase_add_loop_test(tests, keys_and_the_day_move_the_sun, 0, 3);
}
