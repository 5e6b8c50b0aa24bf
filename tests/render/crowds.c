/* Views that hold more translucent polygons, movers or corners than the renderer's lists do. */
#include <math.h>

#include "tests/render/fresh_frames.h"
#include "tests/support/baked.h"
#include "tests/support/playground.h"
#include "tests/support/ray_caster.h"

enum { FOV = 90 };

static const RendererOptions SIZES[] = {{.width = 320, .height = 200},
                                        {.width = 640, .height = 400}};

static MapText hall(void)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "light=100");
    map_text_room(&map, point_make(-64, -1024, -1024), point_make(1024, 1024, 1024), "black");
    return map;
}

/* The texture of the first brush is black, and any other is white. Frees `map`. */
static Scene scene_in_black_and_white(MapText *map)
{
    map_text_entity(map, "info_player_start", "origin=0 0 0");
    Scene scene = scene_from_text(map->text);
    map_text_free(map);
    FOR_EACH (texture, scene.textures) {
        const uint8_t grey = texture - scene.textures == scene.brushes->sides->texture ? 0 : 255;
        for (int i = 0; i < texture->width * texture->height; i++)
            texture->texels[i] = (SceneTexel){{grey, grey, grey}, TEXEL_PLAIN};
    }
    return scene;
}

/* How many pixels are not as the ray caster has them, anywhere within half a pixel. */
static int count_wrong(const Baked *baked, const RenderFixture *fixture, const View *view)
{
    const Eye eye = eye_from_pose(view->pose, FOV, fixture->frame->width, fixture->frame->height);
    int wrong = 0;
    for (int y = 0; y < eye.height; y += 5) {
        for (int x = y % 7; x < eye.width; x += 7) {
            bool found = false;
            for (int i = 0; i < 9 && !found; i++) {
                Point ray = eye_ray(&eye, x + (i + 1) % 3 * 0.5, y + (i / 3 + 1) % 3 * 0.5);
                ReferenceHit hit =
                    reference_ray_cast(&baked->scene, view->mover_positions, eye.position, ray);
                found = (hit_texel(&baked->scene, view->mover_positions, &hit).colour.green >
                         127) == (fixture_colour(fixture, x, y).green > 127);
            }
            wrong += !found;
        }
    }
    return wrong;
}

/* Each pane fills the view. They are black and white by turns, and all but two are wholly clear. */
START_TEST(every_pane_of_a_deep_stack_is_drawn_in_order)
{
    enum { PANES = 40 };
    MapText map = hall();
    for (int i = 0; i < PANES; i++) {
        map_text_entity(&map, "func_glass", NULL);
        map_text_box(&map, point_make(32 + 2 * i, -128, -128), point_make(33 + 2 * i, 128, 128),
                     i % 2 ? "white" : "black");
    }
    Baked baked = baked_from_scene(scene_in_black_and_white(&map));
    RenderFixture fixture = fixture_open(&baked.level, SIZES[_i]);
    const View view = {
        .fov = FIXED16(FOV), .mode = VIEW_UNLIT, .mover_positions = fixture.mover_positions};
    for (int near = 0; near < PANES - 1; near++) {
        const int far = near + 1 + (PANES - 2 - near) / 2 * 2; /* the last of the other colour */
        for (int i = 0; i < PANES; i++)
            fixture.mover_positions[i] = i == near || i == far ? FIXED16_ONE / 4 : FIXED16_ONE;
        ck_assert_uint_eq(assert_same_when_fresh(&fixture, SIZES[_i], &view, near), 0);
        const double expected = 255 * 0.75 * (near % 2 ? 1 : 0.25);
        for (int y = 0; y < fixture.frame->height; y += 11)
            ck_assert_double_eq_tol(fixture_colour(&fixture, y, y).green, expected, 12);
    }
    fixture_close(&fixture);
    baked_free(&baked);
}
END_TEST

/* Adds the walls of a round shaft along X, with a radius of 200. */
static void add_shaft(MapText *map, int sides)
{
    for (int i = 0; i < sides; i++) {
        double corners[4][2];
        for (int j = 0; j < 4; j++) {
            const double angle = 2 * M_PI * (i + j / 2) / sides, radius = j % 3 ? 300 : 200;
            corners[j][0] = radius * cos(angle);
            corners[j][1] = radius * sin(angle);
        }
        playground_prism(map, 0, -64, 1024, 4, corners);
    }
}

/* Each of the shaft's sides cuts every mover, and gives its facet one more corner. */
START_TEST(movers_that_a_round_shaft_cuts_are_drawn_whole)
{
    MapText map = hall();
    add_shaft(&map, 240);
    const int movers = _i / 2 ? 30 : 1;
    for (int i = movers - 1; i >= 0; i--) {
        map_text_entity(&map, "func_door", "angle=0");
        map_text_box(&map, point_make(400 + 8 * i, -250, -250), point_make(404 + 8 * i, 250, 250),
                     "white");
    }
    Scene scene = scene_in_black_and_white(&map);
    FOR_EACH (brush, scene.brushes) /* so that one facet is as wide as the shaft */
        FOR_EACH (side, brush->sides)
            for (int i = 0; i < 2; i++)
                side->mapping[i] = (Linear){point_scale(side->mapping[i].gradient, 0.25), 64};
    Baked baked = baked_from_scene(scene);
    RenderFixture fixture = fixture_open(&baked.level, SIZES[_i % 2]);
    const View view = {
        .fov = FIXED16(FOV), .mode = VIEW_UNLIT, .mover_positions = fixture.mover_positions};
    ck_assert_uint_eq(fixture_draw(&fixture, &view), 0);
    ck_assert_int_eq(count_wrong(&baked, &fixture, &view), 0);
    fixture_close(&fixture);
    baked_free(&baked);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_pane_of_a_deep_stack_is_drawn_in_order, 0, 2);
    tcase_add_loop_test(tests, movers_that_a_round_shaft_cuts_are_drawn_whole, 0, 4);
}
