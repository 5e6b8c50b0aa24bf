/* What the baker says of all that it cuts or leaves out. */
#include <stdio.h>

#include "data/bake/bake.h"
#include "tests/support/baked.h"
#include "tests/support/imported.h"
#include "tests/support/meter.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/support/two_rooms.h"

static const Point UP = {{0, 0, 1}};

static MapText map;
static Scratch scratch;
static Baked baked;

static void set_up(void)
{
    map = two_rooms("light=1", "wall");
    scratch = scratch_create();
}

static void tear_down(void)
{
    baked_free(&baked);
    scratch_remove(&scratch);
    map_text_free(&map);
}

/* The level's only warning has `part` in it. If that is NULL, there is none. */
static void assert_warns(const char *part)
{
    const char *first = baked.level.warnings_size ? baked.level.warnings : "";
    ck_assert_msg(baked.level.warnings_size == (part ? strlen(first) + 1 : 0), "said '%s'", first);
    if (part)
        assert_has(first, part);
}

static int next_line(void)
{
    int line = 1;
    for (const char *at = map.text; *at; at++)
        line += *at == '\n';
    return line;
}

static double floor_light(double x, double y)
{
    Meter meter = meter_open(&baked.level);
    double light = meter_read(&meter, point_make(x, y, 0), UP).light.y;
    meter_close(&meter);
    return light;
}

/* The wall between the rooms ends at X = 16, and the block fills X = 96 to 160. */
static const struct {
    const char *block, *block_keys, *lamp;
    bool is_dark;
} LAMPS[] = {
    {"func_detail", NULL, "origin=8 96 64", true},
    {"func_detail", NULL, "origin=128 96 64", true},
    {"func_wall", "_shadow=1", "origin=128 96 64", true},
    {"func_detail", NULL, "origin=8 96 64;_deviance=4", true},
    {"func_detail", NULL, "origin=8 96 64;_deviance=24", false},
    {"func_detail", NULL, "origin=16 96 64", false},
    {"func_detail", NULL, "origin=15 96 64", false},
    {"func_detail", NULL, "origin=8 96 64;_sun=1;mangle=0 -90 0", false},
    {"func_wall", NULL, "origin=128 96 64", false},
    {"func_door", "angle=-1", "origin=128 96 64", false},
    {"func_glass", NULL, "origin=128 96 64", false},
};

START_TEST(a_lamp_in_a_wall_is_named_only_if_it_gives_no_light)
{
    map_text_entity(&map, "func_group", NULL);
    if (strstr(LAMPS[_i].lamp, "_sun"))
        map_text_box(&map, point_make(16, -128, 112), point_make(272, 128, 120), "sky1");
    map_text_entity(&map, LAMPS[_i].block, LAMPS[_i].block_keys ? "%s" : NULL,
                    LAMPS[_i].block_keys);
    map_text_box(&map, point_make(96, 64, 32), point_make(160, 128, 96), "wall");
    char warning[100];
    snprintf(warning, sizeof warning, "test.map:%d: a lamp is inside a wall", next_line());
    map_text_entity(&map, "light", "%s", LAMPS[_i].lamp);
    baked = baked_from_text(map.text);
    assert_warns(LAMPS[_i].is_dark ? warning : NULL);
    ck_assert((floor_light(64, 0) < 2) == LAMPS[_i].is_dark);
}
END_TEST

START_TEST(lamps_in_walls_are_counted_from_the_first)
{
    char warning[100];
    snprintf(warning, sizeof warning,
             "test.map:%d: a lamp is inside a wall, so it gives no light (3 times)", next_line());
    for (int i = 0; i < 4; i++)
        map_text_entity(&map, "light", "origin=0 %d 64", i == 1 ? 0 : 64 + 16 * i);
    baked = baked_from_text(map.text);
    assert_warns(warning);
}
END_TEST

START_TEST(a_rough_bake_does_not_blame_a_soft_lamp)
{
    map_text_entity(&map, "light", "origin=8 96 64;_deviance=24");
    Scene scene = scene_from_text(map.text);
    bake_roughen(&scene);
    baked = baked_from_scene(scene);
    assert_warns(NULL);
}
END_TEST

START_TEST(light_through_five_panes_is_stopped)
{
    char warning[100];
    snprintf(warning, sizeof warning, ":%d: light that would pass more than 4 doors", next_line());
    map_text_entity(&map, "light", "origin=200 0 64;delay=3;_anglescale=0;light=200");
    for (int i = 0; i < _i; i++)
        two_rooms_fill(&map, "func_glass", "transmission=90", 4 * i - 10, 4 * i - 8);
    baked = baked_from_text(map.text);
    assert_warns(_i > 4 ? warning : NULL);
    ck_assert_double_eq_tol(floor_light(-200, 0), _i > 4 ? 0 : 200 * pow(0.9, 4), 3);
}
END_TEST

START_TEST(a_pane_of_many_brushes_hides_no_other)
{
    map_text_entity(&map, "light", "origin=200 0 64;delay=3;_anglescale=0;light=200");
    map_text_entity(&map, "func_glass", "transmission=50");
    for (int x = -14; x < 10; x++)
        map_text_box(&map, point_make(x, -48, 0), point_make(x + 1, 48, 96), "wall");
    map_text_box(&map, point_make(13, -48, 0), point_make(14, 48, 96), "wall");
    baked = baked_from_text(map.text);
    assert_warns(NULL);
    ck_assert_double_eq_tol(floor_light(-200, 0), 50, 2);
}
END_TEST

START_TEST(movers_past_the_limit_cast_no_shadow)
{
    for (int i = 0; i < 1022 + _i; i++) {
        int x = 20 + i % 32 * 4, y = i / 32 * 4 - 100;
        map_text_entity(&map, "func_glass", NULL);
        map_text_box(&map, point_make(x, y, 8), point_make(x + 2, y + 2, 10), "wall");
    }
    baked = baked_from_text(map.text);
    assert_warns(_i ? "a mover casts no shadow, since only the first 1022 do" : NULL);
}
END_TEST

START_TEST(each_of_many_colours_of_minimum_light_is_kept)
{
    enum { TILES = 100 };
    for (int i = 0; i < TILES; i++) {
        int x = 32 + i % 10 * 20, y = i / 10 * 20 - 100;
        map_text_entity(&map, "func_detail", "_minlight=200;_minlight_color=255 %d 0", 2 * i + 2);
        map_text_box(&map, point_make(x, y, 8), point_make(x + 16, y + 16, 16), "wall");
    }
    baked = baked_from_text(map.text);
    assert_warns(NULL);
    Meter meter = meter_open(&baked.level);
    ck_assert_double_eq_tol(meter_read(&meter, point_make(220, 88, 16), UP).light.y,
                            200.0 * 2 * TILES / 255, 2);
    meter_close(&meter);
}
END_TEST

START_TEST(a_travelling_lamp_that_is_too_bright_is_named)
{
    char warning[100];
    snprintf(warning, sizeof warning, ":%d: a travelling lamp's brightness is cut", next_line());
    map_text_entity(&map, "light_moving", "origin=100 0 64;light=%d", 1024 + _i);
    baked = baked_from_text(map.text);
    assert_warns(_i ? warning : NULL);
    ck_assert_int_eq(baked.level.path_lamps->brightness, 1024);
}
END_TEST

START_TEST(a_texture_that_is_scaled_too_finely_is_named)
{
    map_text_entity(&map, "func_detail", NULL);
    map_text_box(&map, point_make(100, 0, 8), point_make(102, 2, 10), "fine");
    Scene scene = scene_from_text(map.text);
    FOR_EACH (side, arrlast(scene.brushes).sides)
        side->mapping[0].gradient = point_scale(side->mapping[0].gradient, 63 + _i);
    baked = baked_from_scene(scene);
    assert_warns(_i ? "the texture fine is scaled to more than 63 texels a unit" : NULL);
}
END_TEST

START_TEST(a_liquid_that_is_too_large_to_ripple_is_named)
{
    map_text_entity(&map, "func_group", NULL);
    map_text_box(&map, point_make(100, 0, 0), point_make(132, 32, 16), "*water");
    Scene scene = scene_from_text(map.text);
    SceneTexture *water = &scene.textures[arrlast(scene.brushes).sides->texture];
    water->width = 512 + _i * TEXTURE_GRAIN;
    water->height = TEXTURE_GRAIN;
    free(water->texels);
    water->texels = calloc((size_t)water->width * water->height, sizeof *water->texels);
    baked = baked_from_scene(scene);
    assert_warns(_i ? "the texture *water has more than 512 texels a side" : NULL);
}
END_TEST

START_TEST(a_delay_that_is_too_long_is_cut)
{
    two_rooms_fill(&map, "func_door", "angle=-1", -4, 4);
    Scene scene = scene_from_text(map.text);
    scene.triggers->delay = 32767 + _i;
    scene.triggers->rest = -1;
    baked = baked_from_scene(scene);
    assert_warns(_i ? "a wait or delay is cut to the limit of 32767 seconds" : NULL);
    ck_assert_int_eq(baked.level.triggers->delay, FIXED16(32767));
}
END_TEST

START_TEST(a_train_whose_way_is_too_long_is_named)
{
    const int legs = _i ? 200 : 160;
    for (int i = 0; i <= legs; i++)
        map_text_entity(&map, "path_corner", "origin=%d 0 8;targetname=c%d;target=c%d",
                        32 + i % 2 * 200, i, i + 1);
    map_text_entity(&map, "func_train", "target=c0");
    map_text_box(&map, point_make(32, 0, 8), point_make(48, 16, 24), "wall");
    baked = baked_from_text(map.text);
    assert_warns(_i ? "the mover at 32 0 8 travels 40000 units, past the limit of 32767, so it "
                      "goes 1.22 times as fast"
                    : NULL);
}
END_TEST

/* Two triangles that each repeat a texture `repeats` times, and start `apart` repeats apart. */
static void bake_triangles(int repeats, int apart)
{
    static const char PAIR[] = "v 0 0 0\nv 8 0 0\nv 0 8 0\nv 0 0 8\nv 8 0 8\nv 0 8 8\n"
                               "f 1 2 3\nf 4 5 6\n";
    map_text_entity(&map, "misc_model", "origin=100 0 32;up=z;model=%s",
                    scratch_write(&scratch, "pair.obj", PAIR, strlen(PAIR)));
    Scene scene = scene_from_text(map.text);
    Mesh *mesh = scene.masters->meshes;
    FOR_EACH (vertex, mesh->vertices)
        vertex->uv[0] =
            (float)((vertex->position[0] > 4) * repeats + (vertex->position[2] > 4) * apart);
    mesh->texture = scene.brushes->sides->texture;
    ck_assert_int_eq(scene.textures[mesh->texture].width, 64);
    baked = baked_from_scene(scene);
}

START_TEST(a_triangle_that_repeats_its_texture_too_often_is_named)
{
    bake_triangles(1000 + _i, 0);
    assert_warns(_i ? "more than 64000 texels of the texture wall, so it is drawn in one colour "
                      "(2 times)"
                    : NULL);
}
END_TEST

START_TEST(triangles_that_are_far_apart_on_a_texture_both_keep_it)
{
    bake_triangles(1, 100000);
    assert_warns(NULL);
    const Level *level = &baked.level;
    int count = 0;
    for (const MeshPart *part = level->parts; part < level->parts + level->masters->part_count;
         part++) {
        const uint32_t *u = part_row(level->vertex_words, part, VERTEX_U);
        for (int i = 0; i < part->lods[0].triangle_count; i++, count++) {
            const uint16_t *corner = level->triangles[part->lods[0].first_triangle + i].corner;
            int32_t span = 0;
            for (int j = 0; j < 3; j++)
                span = int_max(span, (int32_t)(u[corner[j]] - u[corner[(j + 1) % 3]]));
            ck_assert_int_eq(span, 64 << MESH_TEXEL_BITS);
        }
    }
    ck_assert_int_eq(count, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_lamp_in_a_wall_is_named_only_if_it_gives_no_light, 0,
                        sizeof LAMPS / sizeof *LAMPS);
    tcase_add_test(tests, lamps_in_walls_are_counted_from_the_first);
    tcase_add_test(tests, a_rough_bake_does_not_blame_a_soft_lamp);
    tcase_add_loop_test(tests, light_through_five_panes_is_stopped, 4, 6);
    tcase_add_test(tests, a_pane_of_many_brushes_hides_no_other);
    tcase_add_loop_test(tests, movers_past_the_limit_cast_no_shadow, 0, 2);
    tcase_add_test(tests, each_of_many_colours_of_minimum_light_is_kept);
    tcase_add_loop_test(tests, a_travelling_lamp_that_is_too_bright_is_named, 0, 2);
    tcase_add_loop_test(tests, a_texture_that_is_scaled_too_finely_is_named, 0, 2);
    tcase_add_loop_test(tests, a_liquid_that_is_too_large_to_ripple_is_named, 0, 2);
    tcase_add_loop_test(tests, a_delay_that_is_too_long_is_cut, 0, 2);
    tcase_add_loop_test(tests, a_train_whose_way_is_too_long_is_named, 0, 2);
    tcase_add_loop_test(tests, a_triangle_that_repeats_its_texture_too_often_is_named, 0, 2);
    tcase_add_test(tests, triangles_that_are_far_apart_on_a_texture_both_keep_it);
}
