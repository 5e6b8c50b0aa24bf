/* Panes, fog, filters, flares, the sky and dynamic lamps, in two white rooms with a door
 * between. */
#include <stdlib.h>

#include "tests/render/fresh_frames.h"
#include "tests/support/baked.h"
#include "tests/support/map_text.h"
#include "tests/support/render_fixture.h"
#include "tests/support/suite.h"

enum { WIDTH = 640, HEIGHT = 360, PAINT = 160 };

/* The rooms run from x = -512 to 512, with a wall at 0. The eye is at -256, looking at the door. */
static const Pose AT_DOOR = {{{FIXED16(-256), 0, FIXED16(64)}}, 0, 0};
static Baked rooms;
static RenderFixture fixture;

/* `pane` makes the door a pane of that tint. */
static void build(const Rgb *pane)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", NULL);
    map_text_room(&map, point_make(-512, -256, 0), point_make(512, 256, 256), "wall");
    map_text_box(&map, point_make(-512, -256, 240), point_make(-8, 256, 256), "sky1");
    map_text_box(&map, point_make(-8, -256, 0), point_make(8, -64, 256), "wall");
    map_text_box(&map, point_make(-8, 64, 0), point_make(8, 256, 256), "wall");
    map_text_box(&map, point_make(-8, -64, 128), point_make(8, 64, 256), "wall");
    map_text_entity(&map, "func_door", "angle=-1;lip=0");
    map_text_box(&map, point_make(-4, -64, 0), point_make(4, 64, 128), "wall");
    map_text_entity(&map, "info_player_start", "origin=-256 0 24");
    map_text_entity(&map, "light", "origin=0 0 1000;light=1");
    Scene scene = scene_from_text(map.text);
    map_text_free(&map);
    FOR_EACH (texture, scene.textures)
        for (int i = 0; i < texture->width * texture->height; i++)
            texture->texels[i] = (SceneTexel){{PAINT, PAINT, PAINT}, TEXEL_PLAIN};
    rooms = baked_from_scene(scene);
    if (pane) {
        Mover *mover = (Mover *)rooms.level.movers;
        mover->kind = MOVER_GLASS;
        mover->travel = (Vector){0};
        __builtin_memcpy(mover->tint, pane, sizeof *pane);
    }
    fixture = fixture_open(&rooms.level, (RendererOptions){.width = WIDTH, .height = HEIGHT});
}

static void close_rooms(void)
{
    fixture_close(&fixture);
    baked_free(&rooms);
}

static View view_at_door(ViewMode mode)
{
    return (View){AT_DOOR, FIXED16(90), mode, .mover_positions = fixture.mover_positions};
}

/* The mean of a channel over 8 x 8 pixels of a new frame. */
static double shown(const View *view, int x, int y, int channel)
{
    fixture_draw(&fixture, view);
    double sum = 0;
    for (int i = 0; i < 64; i++) {
        Rgb colour = fixture_colour(&fixture, x - 4 + i % 8, y - 4 + i / 8);
        sum += channel == 0 ? colour.red : channel == 1 ? colour.green : colour.blue;
    }
    return sum / 64;
}

static double middle(const View *view)
{
    return shown(view, WIDTH / 2, HEIGHT / 2, 1);
}

START_TEST(a_pane_mixes_itself_with_what_is_behind)
{
    build(&(Rgb){128, 128, 128});
    View view = view_at_door(VIEW_UNLIT);
    for (int percent = 0; percent <= 100; percent += 25) {
        fixture.mover_positions[0] = FIXED16_ONE * percent / 100;
        double expected = PAINT * (1 - percent / 100.0) + PAINT * 0.5 * percent / 100;
        ck_assert_double_eq_tol(middle(&view), expected, 6);
        ck_assert_double_eq_tol(shown(&view, 100, HEIGHT / 2, 1), PAINT, 6);
    }
    close_rooms();
}
END_TEST

START_TEST(a_removed_door_is_not_drawn_and_stops_no_light)
{
    build(NULL);
    View view = view_at_door(VIEW_LIT);
    view.dynamic_lamps = &(DynamicLamp){
        {{FIXED16(-100), 0, FIXED16(64)}}, .reach = FIXED16(1500), .light = {256, 256, 256}};
    view.dynamic_lamp_count = 1;
    double shut = middle(&view);
    view.removed = &(bool){true};
    double removed = middle(&view);
    view.mover_positions = NULL;
    ck_assert_double_eq(removed, middle(&view));
    ck_assert_double_gt(fabs(removed - shut), 10);
    close_rooms();
}
END_TEST

START_TEST(fog_thickens_with_the_square_of_depth)
{
    build(NULL);
    View view = view_at_door(VIEW_UNLIT);
    view.air.fog = FIXED16(0.1);
    for (int open = 0; open < 2; open++) {
        fixture.mover_positions[0] = open * FIXED16_ONE;
        double depth = open ? 768 : 252;
        ck_assert_double_eq_tol(middle(&view), PAINT * exp(-pow(depth * 0.1 / 64, 2)), 6);
    }
    close_rooms();
}
END_TEST

START_TEST(nothing_shows_past_the_horizon)
{
    build(NULL);
    View view = view_at_door(VIEW_UNLIT);
    view.air = (Air){.horizon = FIXED16(500), .colour = {255, 255, 255}};
    ck_assert_double_eq_tol(middle(&view), PAINT, 6);
    fixture.mover_positions[0] = FIXED16_ONE;
    ck_assert_double_ge(middle(&view), 250);
    close_rooms();
}
END_TEST

START_TEST(filters_shade_the_finished_frame)
{
    build(NULL);
    View view = view_at_door(VIEW_UNLIT);
    view.air = (Air){.edge_fade = FIXED16_ONE};
    ck_assert_double_eq_tol(middle(&view), PAINT, 6);
    ck_assert_double_le(shown(&view, 4, HEIGHT - 4, 1), PAINT / 8.0);
    view.air = (Air){.mist = FIXED16_ONE, .colour = {255, 255, 255}};
    ck_assert_double_ge(middle(&view), PAINT + 20);

    view.air = (Air){.rain = FIXED16_ONE};
    fixture_draw(&fixture, &view);
    int wet = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        wet += fixture_colour(&fixture, i % WIDTH, i / WIDTH).green > PAINT + 6;
    ck_assert(wet > WIDTH * HEIGHT / 200 && wet < WIDTH * HEIGHT / 10);
    uint32_t before = fixture_hash(&fixture);
    view.milliseconds = 20;
    fixture_draw(&fixture, &view);
    ck_assert_uint_ne(fixture_hash(&fixture), before);
    close_rooms();
}
END_TEST

START_TEST(a_door_hides_a_flare_behind_it_only)
{
    build(NULL);
    Flare flare = {{{FIXED16(200), 0, FIXED16(64)}}, FIXED16_ONE, false};
    View view = view_at_door(VIEW_UNLIT);
    view.flares = &flare;
    view.flare_count = 1;
    ck_assert_double_eq_tol(middle(&view), PAINT, 6);
    flare.position.x = FIXED16(-40);
    ck_assert_double_ge(middle(&view), 240);
    flare.position.x = FIXED16(200);
    fixture.mover_positions[0] = FIXED16_ONE;
    ck_assert_double_ge(middle(&view), 240);

    flare = (Flare){{{FIXED30_ONE, 0, 0}}, FIXED16_ONE, true};
    ck_assert_double_eq_tol(middle(&view), PAINT, 6);
    flare.position = vector_make(0, 0, FIXED30_ONE);
    view.pose.pitch = FIXED16(90);
    ck_assert_double_ge(middle(&view), 240);
    close_rooms();
}
END_TEST

START_TEST(the_sky_glows_toward_the_sun)
{
    build(NULL);
    View view = view_at_door(VIEW_LIT);
    view.pose.pitch = FIXED16(90);
    ck_assert_double_eq_tol(middle(&view), PAINT, 6);
    view.sky = (Sky){{{0, 0, -FIXED30_ONE}}, {-96, -96, -96}, {64, 64, 64}};
    ck_assert_double_eq_tol(middle(&view), PAINT / 4.0, 6);
    view.sky.sun.z = FIXED30_ONE;
    ck_assert_double_eq_tol(middle(&view), PAINT * 3 / 4.0, 8);
    close_rooms();
}
END_TEST

/* The floor at x = -64 is 64 below the eye and 192 ahead. */
static double near_floor(const View *view, int sideways)
{
    return shown(view, WIDTH / 2 - sideways * 320 / 192, HEIGHT / 2 + 64 * 320 / 192, 1);
}

START_TEST(a_dynamic_lamp_needs_an_open_way)
{
    build(NULL);
    View view = view_at_door(VIEW_LIT);
    const double dark = near_floor(&view, 0);
    DynamicLamp lamp = {
        {{FIXED16(40), 0, FIXED16(64)}}, .reach = FIXED16(400), .light = {400, 400, 400}};
    view.dynamic_lamps = &lamp;
    view.dynamic_lamp_count = 1;
    ck_assert_double_eq(near_floor(&view, 0), dark);
    fixture.mover_positions[0] = FIXED16_ONE;
    ck_assert_double_ge(near_floor(&view, 0), dark + 60);

    lamp.position.y = FIXED16(240); /* the doorway is now out of its reach, but the floor is not */
    lamp.reach = FIXED16(170);
    ck_assert_double_eq(near_floor(&view, 160), dark);
    lamp.position.x = FIXED16(-40);
    ck_assert_double_ge(near_floor(&view, 160), dark + 30);
    close_rooms();
}
END_TEST

/* The place is 100 off on two axes and 64 on the third: 155 away, but 100 by its longest axis. */
START_TEST(the_cheap_distance_lights_a_cube)
{
    build(NULL);
    View view = view_at_door(VIEW_LIT);
    const double dark = near_floor(&view, 0);
    DynamicLamp lamp = {{{FIXED16(-164), FIXED16(100), FIXED16(64)}},
                        .reach = FIXED16(135),
                        .light = {600, 600, 600}};
    view.dynamic_lamps = &lamp;
    view.dynamic_lamp_count = 1;
    ck_assert_double_eq_tol(near_floor(&view, 0), dark, 2);
    lamp.is_cheap = true;
    ck_assert_double_ge(near_floor(&view, 0), dark + 30);
    close_rooms();
}
END_TEST

static Vector random_place(uint64_t *seed)
{
    return vector_make(random_between(seed, FIXED16(-500), FIXED16(500)),
                       random_between(seed, FIXED16(-250), FIXED16(250)),
                       random_between(seed, FIXED16(4), FIXED16(236)));
}

START_TEST(effects_are_the_same_with_any_kernel_and_any_past)
{
    static const int sizes[][2] = {{320, 200}, {701, 403}};
    build(_i / 2 ? &(Rgb){255, 200, 90} : NULL);
    RendererOptions options = {sizes[_i % 2][0], sizes[_i % 2][1], .kernel = &kernel_scalar};
    RenderFixture used = fixture_open(&rooms.level, options);
    uint64_t seed = _i;
    DynamicLamp lamps[2] = {0};
    for (int i = 0; i < 60; i++) {
        fixture.mover_positions[0] = random_between(&seed, 0, 2) * FIXED16_ONE / 2;
        lamps[i % 2] = (DynamicLamp){random_place(&seed),
                                     {{i % 3 ? 0 : FIXED30_ONE, 0, 0}},
                                     FIXED16(600),
                                     {500, 300, (int16_t)(i * 9)},
                                     i % 5 == 0};
        Flare flare = {random_place(&seed), FIXED16_ONE, false};
        View view = {{random_place(&seed), random_between(&seed, 0, FIXED16(360)), FIXED16(10)},
                     .mover_positions = fixture.mover_positions,
                     .dynamic_lamps = lamps,
                     .dynamic_lamp_count = i % 3,
                     .flares = &flare,
                     .flare_count = 1,
                     .sky = {{{FIXED30_ONE, 0, 0}}, {0, (int16_t)-i, -40}, {90, 20, 0}},
                     .air = {i % 4 * FIXED16(0.05),
                             i % 7 ? 0 : FIXED16(400),
                             {90, 100, (uint8_t)(i * 4)},
                             i % 2 * FIXED16_ONE,
                             i % 3 * FIXED16_ONE / 2,
                             i % 5 * FIXED16_ONE / 4},
                     .milliseconds = random_next(&seed)};
        options.kernel = fixture_named_kernel();
        ck_assert_uint_eq(assert_same_when_fresh(&used, options, &view, i), 0);
    }
    fixture_close(&used);
    close_rooms();
}
END_TEST

/* There are more blend factors than a small frame has tables, so tables are made again and
 * again. */
START_TEST(a_fading_pane_leaves_no_trace)
{
    build(&(Rgb){255, 200, 90});
    const RendererOptions options = {.width = 320, .height = 200};
    RenderFixture used = fixture_open(&rooms.level, options);
    uint64_t seed = 5;
    View view = view_at_door(VIEW_UNLIT);
    for (int i = 0; i < 20; i++) {
        fixture.mover_positions[0] = random_between(&seed, 1, 4) * FIXED16_ONE / 5;
        assert_same_when_fresh(&used, options, &view, i);
    }
    fixture_close(&used);
    close_rooms();
}
END_TEST

void add_tests(TCase *tests)
{
    if (fixture_named_kernel()) {
        tcase_add_loop_test(tests, effects_are_the_same_with_any_kernel_and_any_past, 0, 4);
        return;
    }
    tcase_add_test(tests, a_pane_mixes_itself_with_what_is_behind);
    tcase_add_test(tests, a_fading_pane_leaves_no_trace);
    tcase_add_test(tests, a_removed_door_is_not_drawn_and_stops_no_light);
    tcase_add_test(tests, fog_thickens_with_the_square_of_depth);
    tcase_add_test(tests, nothing_shows_past_the_horizon);
    tcase_add_test(tests, filters_shade_the_finished_frame);
    tcase_add_test(tests, a_door_hides_a_flare_behind_it_only);
    tcase_add_test(tests, the_sky_glows_toward_the_sun);
    tcase_add_test(tests, a_dynamic_lamp_needs_an_open_way);
    tcase_add_test(tests, the_cheap_distance_lights_a_cube);
}
