/* The tour, from the text of a map to what the eye sees. */
#include <malloc.h>

#include "app/viewer/touring.h"
#include "tests/support/baked.h"
#include "tests/support/playground.h"
#include "tests/support/render_fixture.h"
#include "tests/support/suite.h"

static Playground *playground;
static MapText map;

#define assert_eye(x, y, z, tolerance) assert_point(playground_eye(playground), x, y, z, tolerance)
#define play(...) playground_do(playground, __VA_ARGS__)

static void begin(void)
{
    map = playground_hall();
}

static void finish(void)
{
    playground_free(playground);
}

static void add_stop(int number, int next, const char *keys)
{
    map_text_entity(&map, "info_tour", "targetname=s%d;target=s%d;%s", number, next, keys);
}

static void start(void)
{
    playground = playground_from_map(&map);
    play("tour on");
}

static double yaw_now(void)
{
    return real_of_fixed(pose_from_kl(viewer_eye(playground->viewer, KL_ONE)).yaw);
}

static double hours_now(void)
{
    return kl_sun_time(playground->viewer->world) / (double)FIXED24_ONE;
}

static void tick(uint32_t pressed)
{
    viewer_tick(playground->viewer, &(kl_input){pressed, .pressed = pressed});
}

/* Goes on until the tour heads for the stop after `stop`. Returns the longest step of the eye. */
static double go_past(uint32_t stop)
{
    double longest = 0;
    for (int i = 0;
         playground->viewer->touring.tour.index != (stop + 1) % playground->level.stop_count; i++) {
        ck_assert_int_lt(i, 120 * TICKS_A_SECOND);
        Point before = playground_eye(playground);
        tick(0);
        longest = fmax(longest, point_length(point_subtract(playground_eye(playground), before)));
    }
    return longest;
}

START_TEST(it_goes_from_stop_to_stop_and_does_as_each_says)
{
    add_stop(1, 2, "origin=0 -200 30;mangle=90 0 0;wait=1;command=view wire");
    add_stop(2, 1, "origin=300 -200 24;mangle=-30 20 0;wait=5;message=A\\nB;command=sun 9:00");
    start();
    assert_eye(0, -200, 46, 0.01);
    ck_assert_int_eq(playground->viewer->shown.mode, KL_VIEW_WIRE);
    play("wait 1");
    assert_eye(0, -200, 46, 0.01);
    play("wait 7.5");
    assert_eye(300, -200, 46, 0.01);
    ck_assert_double_eq_tol(yaw_now(), 330, 0.01);
    ck_assert_double_eq_tol(
        real_of_fixed(pose_from_kl(viewer_eye(playground->viewer, KL_ONE)).pitch), 20, 0.01);
    ck_assert_str_eq(playground->viewer->shown.hud.notice, "A\nB");
    ck_assert_int_gt(playground->viewer->shown.hud.notice_ticks, 0);
    ck_assert_double_eq(hours_now(), 9);
}
END_TEST

/* Up eight stairs, and round two corners that have no wait. */
START_TEST(the_eye_neither_jerks_nor_halts)
{
    for (int i = 0; i < 8; i++)
        map_text_box(&map, point_make(100 + 24 * i, -100, 0), point_make(700, 400, 16 + 16 * i),
                     "wall");
    add_stop(1, 2, "origin=0 0 24;mangle=0 0 0;wait=1");
    add_stop(2, 3, "origin=500 0 152;mangle=45 0 0");
    add_stop(3, 4, "origin=500 300 152");
    add_stop(4, 1, "origin=650 300 152;mangle=0 0 0;wait=9");
    start();
    Point eye = playground_eye(playground), velocity = {0};
    double yaw = 0, turn = 0;
    for (int i = 0; i < 15 * TICKS_A_SECOND; i++) {
        tick(0);
        Point step = point_subtract(playground_eye(playground), eye);
        double swing = remainder(yaw_now() - yaw, 360);
        ck_assert_double_lt(point_length(point_subtract(step, velocity)), 0.06); /* 600 a second */
        ck_assert_double_lt(fabs(swing - turn), 0.01);
        ck_assert(i < 200 || playground->viewer->touring.tour.index == 3 ||
                  point_length(step) > 0.4);
        eye = point_add(eye, velocity = step);
        yaw += turn = swing;
    }
    assert_eye(650, 300, 128 + 46, 0.1);
}
END_TEST

START_TEST(a_stop_in_the_air_is_flown_to)
{
    add_stop(1, 2, "origin=0 0 24;mangle=0 0 0");
    add_stop(2, 1, "origin=400 0 300;mangle=0 -40 0;wait=9");
    start();
    go_past(0);
    ck_assert_double_lt(go_past(1), 1.1);
    assert_eye(400, 0, 322, 0.1);
    ck_assert_double_lt(go_past(0), 1.1);
}
END_TEST

START_TEST(a_door_on_the_way_opens_whatever_holds_it)
{
    static const char *const KEYS[] = {"", "spawnflags=8", "targetname=a", "health=5"};
    map_text_entity(&map, "func_door", "angle=-1;%s", KEYS[_i]);
    map_text_box(&map, point_make(300, -64, 0), point_make(316, 64, 108), "wall");
    map_text_entity(&map, "trigger_relay", "target=a");
    add_stop(1, 2, _i == 3 ? "origin=0 0 24;command=door all 10" : "origin=0 0 24");
    add_stop(2, 1, "origin=600 0 24;wait=9");
    start();
    go_past(0);
    ck_assert_double_lt(go_past(1), 1.1);
    assert_eye(600, 0, 46, 0.1);
}
END_TEST

START_TEST(a_wall_on_the_way_is_cut_past)
{
    map_text_box(&map, point_make(300, -1024, 0), point_make(316, 1024, 512), "wall");
    add_stop(1, 2, "origin=0 0 24");
    add_stop(2, 1, "origin=600 0 24;wait=9");
    start();
    play("wait 5");
    assert_eye(600, 0, 46, 0.1);
}
END_TEST

START_TEST(exits_and_teleporters_are_passed_through)
{
    map_text_entity(&map, _i ? "trigger_teleport" : "trigger_changelevel", "map=next;target=far");
    map_text_box(&map, point_make(200, -64, 0), point_make(264, 64, 108), "wall");
    map_text_entity(&map, "info_teleport_destination", "targetname=far;origin=0 900 24");
    add_stop(1, 2, "origin=0 0 24");
    add_stop(2, 1, "origin=600 0 24;wait=9");
    start();
    playground_offer_level(playground, "next");
    go_past(0);
    ck_assert_double_lt(go_past(1), 1.1);
    ck_assert(!viewer_is_over(playground->viewer));
}
END_TEST

START_TEST(a_level_may_only_change_how_it_looks)
{
    static const char *const BARRED[] = {"quit",         "map next",   "pose",      "help",
                                         "wait 9",       "pause",      "tour off",  "goto 1 1 99",
                                         "brightness 8", "flicker on", "hold use 1"};
    char keys[128];
    snprintf(keys, sizeof keys, "origin=0 0 24;wait=1;command=%s", BARRED[_i]);
    add_stop(1, 1, keys);
    playground = playground_from_map(&map);
    playground_offer_level(playground, "next");
    play("tour on");
    ck_assert_ptr_nonnull(
        strstr(playground->viewer->shown.hud.notice, "a command that a level may use"));
    ck_assert(!viewer_is_over(playground->viewer) && !kl_world_ticks(playground->viewer->world) &&
              !*playground->printed);
}
END_TEST

START_TEST(each_lap_starts_as_the_first_did)
{
    map_text_entity(&map, "func_door", "angle=-1");
    map_text_box(&map, point_make(300, 500, 0), point_make(316, 564, 108), "wall");
    add_stop(1, 2, "origin=0 0 24;wait=2");
    add_stop(2, 1, "origin=200 0 24;wait=4;command=sun 30:00 2\ndoor all 50 2\nview flat");
    start();
    play("sun 10:00");
    for (int lap = 0; lap < 3; lap++) {
        go_past(0);
        ck_assert_double_eq(hours_now(), 10);
        ck_assert_double_eq(playground_mover_position(playground, 0), 0);
        ck_assert_int_eq(playground->viewer->shown.mode, KL_VIEW_LIT);
        while (!playground->viewer->touring.tour.has_arrived)
            tick(0);
        play("wait 0.99");
        ck_assert_double_eq_tol(hours_now(), 20, 0.01);
        ck_assert_double_eq_tol(playground_mover_position(playground, 0), 0.25, 0.01);
        go_past(1);
        ck_assert_double_eq(hours_now(), 6);
        ck_assert_double_eq(playground_mover_position(playground, 0), 0.5);
    }
}
END_TEST

START_TEST(a_key_takes_over_until_half_a_minute_after_the_last)
{
    add_stop(1, 2, "origin=0 0 24");
    add_stop(2, 1, "origin=900 0 24");
    start();
    play("wait 3");
    Point left = playground_eye(playground);
    tick(KL_ACTION_HAND_LAMP);
    play("wait 20");
    tick(_i ? KL_ACTION_PAUSE : KL_ACTION_CONSOLE);
    for (int i = 0; i < 29 * TICKS_A_SECOND; i++)
        tick(0);
    assert_eye(left.x, 0, 46, 0.01);
    for (int i = 0; i < 4 * TICKS_A_SECOND; i++)
        tick(0);
    assert_eye(left.x, 0, 46, 3);
    ck_assert(!viewer_is_typing(playground->viewer) && !playground->viewer->shown.has_hand_lamp);
    play("wait 1");
    assert_eye(left.x + 100, 0, 46, 3);
    tick(KL_ACTION_ESCAPE);
    ck_assert(viewer_is_over(playground->viewer));
}
END_TEST

START_TEST(a_level_without_stops_is_roamed)
{
    map_text_box(&map, point_make(300, -1024, 0), point_make(316, 700, 512), "wall");
    start();
    Bounds seen = bounds_empty();
    for (int i = 0; i < 3000; i++) {
        play("wait 0.1");
        Point eye = playground_eye(playground);
        bounds_include(&seen, eye);
        FOR_EACH (brush, playground->scene.brushes)
            ck_assert_double_eq(playground_depth(playground, brush, (Bounds){eye, eye}), 0);
    }
    ck_assert_double_gt(seen.high.x - seen.low.x, 1000);
    ck_assert_double_gt(seen.high.y - seen.low.y, 1000);
}
END_TEST

START_TEST(a_start_that_is_shut_in_is_left_for_a_lit_place)
{
    map_text_room(&map, point_make(-40, -40, 0), point_make(40, 40, 80), "wall");
    map_text_entity(&map, "light", "origin=600 600 200");
    playground = playground_from_map(&map);
    playground->level.lamps = &(Lamp){.position = {{FIXED16(600), FIXED16(600), FIXED16(200)}}};
    playground->level.lamp_count = 1;
    Scout scout;
    playground_restart(playground);
    const kl_level_info level = kl_level_describe(&playground->viewing.level);
    kl_tour_stop stop = scout_begin(&scout, playground->viewing.world, &level);
    for (int i = 0; i < 5 && (i == 0 || !stop.is_cut_to); i++)
        stop = scout_next(&scout, playground->viewing.world);
    assert_point(point_of_vector(vector_from_kl(stop.eye.position)), 600, 600, 46, 0.1);
}
END_TEST

START_TEST(an_orbit_keeps_the_middle_in_view)
{
    map_text_entity(&map, "info_player_start", "origin=0 0 24");
    Scene scene = scene_from_text(map.text);
    map_text_free(&map);
    scene_add_orbit(&scene, &(Bounds){{{80, -20, 0}}, {{120, 20, 80}}});
    playground = playground_from_scene(scene);
    play("tour on");
    for (int i = 0; i < 70; i++) {
        play("wait 0.5");
        Point way = point_subtract(point_make(100, 0, 46), playground_eye(playground));
        ck_assert_double_eq_tol(point_length(way), 100, 1);
        ck_assert_double_eq_tol(remainder(atan2(way.y, way.x) * 180 / M_PI - yaw_now(), 360), 0, 5);
    }
    ck_assert_int_eq(viewer_tour_lap(playground->viewer), 1);
}
END_TEST

/* The route is a square 400 units a side, which the rounded corners cut by less than 20. */
START_TEST(an_hour_stays_on_the_route_and_takes_no_memory)
{
    map_text_entity(&map, "light", "origin=0 0 200;style=1");
    map_text_entity(&map, "func_door", "angle=-1");
    map_text_box(&map, point_make(-8, -264, 0), point_make(8, -136, 108), "wall");
    add_stop(1, 2, "origin=-200 -200 24;mangle=0 0 0;wait=1;message=Here");
    add_stop(2, 3, "origin=200 -200 24;command=sun 22:00 5");
    add_stop(3, 4, "origin=200 200 24;wait=2;command=lamp all 300 0 50 100");
    add_stop(4, 1, "origin=-200 200 24;mangle=200 30 0");
    Baked baked = baked_from_text(map.text);
    start();
    RenderFixture fixture =
        fixture_open(&baked.level, (RendererOptions){.width = 320, .height = 200});
    Viewing viewing;
    Viewer *viewer = viewing_open(&viewing, &baked.level);
    touring_start(viewer);
    const size_t heap = mallinfo2().uordblks;
    int laps = 0, unpainted = 0;
    double farthest = 0;
    for (int i = 0; i < 3600 * TICKS_A_SECOND; i++) {
        uint32_t stop = viewer->touring.tour.index;
        viewer_tick(viewer, &(kl_input){0});
        laps += stop == 3 && viewer->touring.tour.index == 0;
        Point eye = point_of_vector(pose_from_kl(viewer_eye(viewer, KL_ONE)).position);
        farthest = fmax(farthest, hypot(fmax(fabs(eye.x), fabs(eye.y)) - 200, eye.z - 46));
        View view = viewing_view(&viewing, FIXED16_ONE);
        if (i % (5 * TICKS_A_SECOND) == 0)
            unpainted +=
                (int)renderer_draw(fixture.renderer, &view, viewing.world->lightmaps, NULL);
    }
    ck_assert_uint_eq(mallinfo2().uordblks, heap);
    ck_assert_double_lt(farthest, 20);
    ck_assert_int_eq(unpainted, 0);
    ck_assert_msg(laps > 3600 / 25 && laps < 3600 / 18, "%d laps", laps);
    viewing_close(&viewing);
    fixture_close(&fixture);
    baked_free(&baked);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, begin, finish);
    tcase_add_test(tests, it_goes_from_stop_to_stop_and_does_as_each_says);
    tcase_add_test(tests, the_eye_neither_jerks_nor_halts);
    tcase_add_test(tests, a_stop_in_the_air_is_flown_to);
    tcase_add_loop_test(tests, a_door_on_the_way_opens_whatever_holds_it, 0, 4);
    tcase_add_test(tests, a_wall_on_the_way_is_cut_past);
    tcase_add_loop_test(tests, exits_and_teleporters_are_passed_through, 0, 2);
    tcase_add_loop_test(tests, a_level_may_only_change_how_it_looks, 0, 11);
    tcase_add_test(tests, each_lap_starts_as_the_first_did);
    tcase_add_loop_test(tests, a_key_takes_over_until_half_a_minute_after_the_last, 0, 2);
    tcase_add_test(tests, a_level_without_stops_is_roamed);
    tcase_add_test(tests, a_start_that_is_shut_in_is_left_for_a_lit_place);
    tcase_add_test(tests, an_orbit_keeps_the_middle_in_view);
    tcase_add_test(tests, an_hour_stays_on_the_route_and_takes_no_memory);
}
