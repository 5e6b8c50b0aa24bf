#include "tests/support/imported.h"
#include "tests/support/map_text.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static const Point LOW = {{0, 0, 0}};
static const Point HIGH = {{64, 16, 128}};

/* A floor, which is brush 0, then a start and a lamp. Nothing in it is worth a warning. */
static MapText plain_map(void)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "wad=test.wad;message=Two\\nlines");
    map_text_box(&map, point_make(-256, -256, -16), point_make(256, 256, 0), "wall");
    map_text_entity(&map, "info_player_start", "origin=-100 20 24;angle=-90");
    map_text_entity(&map, "light", "origin=0 0 200");
    return map;
}

static Imported finish(MapText *map)
{
    Imported imported = imported_from_text(map->text);
    map_text_free(map);
    ck_assert_msg(imported.succeeded, "%s", imported.report.error);
    return imported;
}

static Scene with_box(const char *class_name, const char *keys, const char *texture)
{
    MapText map = plain_map();
    map_text_entity(&map, "path_corner", "targetname=stop;origin=10 20 30");
    map_text_entity(&map, class_name, "%s", keys);
    map_text_box(&map, LOW, HIGH, texture);
    return finish(&map).scene;
}

/* Brush 1 is a wedge, whose sides face -X, -Y, -Z, +Y, and halfway between +X and +Z. */
static Imported with_wedge(const char *alignment)
{
    static const char *const PLANES[] = {"(0 0 0) (0 1 0) (0 0 1)", "(0 0 0) (0 0 1) (1 0 0)",
                                         "(0 0 0) (1 0 0) (0 1 0)", "(0 9 0) (1 9 0) (0 9 1)",
                                         "(9 0 0) (0 0 9) (9 1 0)"};
    MapText map = plain_map();
    map_text_entity(&map, "func_detail", NULL);
    map_text_add(&map, "{\n");
    for (int i = 0; i < 5; i++)
        map_text_add(&map, "%s wall %s\n", PLANES[i], alignment);
    map_text_add(&map, "}\n");
    return finish(&map);
}

static void assert_texel(const char *alignment, int side, double across, double down)
{
    Imported imported = with_wedge(alignment);
    const Linear *mapping = imported.scene.brushes[1].sides[side].mapping;
    ck_assert_double_eq_tol(linear_at(&mapping[0], point_make(10, 20, 40)), across, 1e-3);
    ck_assert_double_eq_tol(linear_at(&mapping[1], point_make(10, 20, 40)), down, 1e-3);
    scene_free(&imported.scene);
}

START_TEST(the_standard_form_projects_along_an_axis)
{
    assert_texel("0 0 0 1 1", 0, 20, -40);
    assert_texel("0 0 0 1 1", 1, 10, -40);
    assert_texel("0 0 0 1 1", 2, 10, -20);
    assert_texel("0 0 0 1 1", 3, 10, -40);
    assert_texel("0 0 0 1 1", 4, 10, -20);
    assert_texel("3 5 0 2 -0.5", 1, 10 / 2 + 3, 40 * 2 + 5);
    assert_texel("0 0 90 1 1", 2, 20, 10);
    assert_texel("1 0 30 2 1", 0, (20 * 0.866025 + 40 * 0.5) / 2 + 1, 20 * 0.5 - 40 * 0.866025);
}
END_TEST

START_TEST(valve_axes_are_used_as_they_stand)
{
    assert_texel("[ 0 1 0 0 ] [ 0 0 -1 0 ] 45 1 1", 0, 20, -40);
    assert_texel("[ 0.6 0 -0.8 7 ] [ 0 -2 0 -3 ] 0 0.5 4", 4, (6 - 32) * 2 + 7, -40 / 4 - 3);
}
END_TEST

START_TEST(invalid_axes_are_reset_with_one_warning)
{
    static const char *const INVALID[] = {"[ 0 0 0 0 ] [ 0 0 0 0 ] 0 1 1",
                                          "[ 1 1 1 0 ] [ 2 2 2 0 ] 0 1 1",
                                          "[ -nan(ind) 0 0 0 ] [ 0 1 0 0 ] 0 1 1", "0 0 0 1e-9 1"};
    Imported imported = with_wedge(INVALID[_i]);
    ck_assert_int_eq(imported.warning_count, 1);
    assert_has(imported.warning, "test.map:26: the texture axes are invalid");
    scene_free(&imported.scene);
    assert_texel(INVALID[_i], 0, 20, -40);
}
END_TEST

START_TEST(classes_and_textures_give_roles)
{
    static const struct {
        const char *class_name, *texture;
        BrushRole role;
        SideKind kind;
        int mover;
    } CASES[] = {
        {"func_group", "wall", ROLE_STRUCTURE, SIDE_KIND_LIT, NO_MOVER},
        {"func_group", "SKY4", ROLE_STRUCTURE, SIDE_KIND_SKY, NO_MOVER},
        {"func_group", "skip", ROLE_STRUCTURE, SIDE_KIND_HIDDEN, NO_MOVER},
        {"func_group", "clip", ROLE_CLIP, SIDE_KIND_HIDDEN, NO_MOVER},
        {"func_group", "{grate", ROLE_FENCE, SIDE_KIND_LIT, NO_MOVER},
        {"func_group", "*water", ROLE_LIQUID, SIDE_KIND_UNSHADED, NO_MOVER},
        {"func_group", "*waterskip", ROLE_LIQUID, SIDE_KIND_HIDDEN, NO_MOVER},
        {"func_detail", "wall", ROLE_DETAIL, SIDE_KIND_LIT, NO_MOVER},
        {"func_detail_wall", "wall", ROLE_DETAIL, SIDE_KIND_LIT, NO_MOVER},
        {"func_detail_fence", "wall", ROLE_FENCE, SIDE_KIND_LIT, NO_MOVER},
        {"func_detail_illusionary", "{vine", ROLE_DECOR, SIDE_KIND_LIT, NO_MOVER},
        {"func_illusionary", "wall", ROLE_DECOR, SIDE_KIND_LIT, 0},
        {"func_wall", "*water", ROLE_DETAIL, SIDE_KIND_UNSHADED, 0},
        {"func_door", "clip", ROLE_CLIP, SIDE_KIND_HIDDEN, 0},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Scene scene = with_box(CASES[i].class_name, "", CASES[i].texture);
        const SceneBrush *brush = &scene.brushes[1];
        ck_assert_msg(brush->role == CASES[i].role && brush->sides->kind == CASES[i].kind &&
                          brush->mover == CASES[i].mover,
                      "%s of %s", CASES[i].class_name, CASES[i].texture);
        scene_free(&scene);
    }
}
END_TEST

START_TEST(what_a_player_never_meets_is_dropped)
{
    static const char *const CASES[][3] = {{"func_group", "", "hint"},
                                           {"func_door", "", "origin"},
                                           {"trigger_once", "", "wall"},
                                           {"func_wall", "spawnflags=1792", "wall"}};
    Scene scene = with_box(CASES[_i][0], CASES[_i][1], CASES[_i][2]);
    ck_assert_int_eq(COUNT(scene.brushes), 1);
    ck_assert_int_eq(COUNT(scene.movers), 0);
    scene_free(&scene);
}
END_TEST

START_TEST(movers_start_and_travel_as_in_quake)
{
    static const struct {
        const char *class_name, *keys;
        Point low, travel;
    } CASES[] = {
        {"func_door", "", {{0, 0, 0}}, {{56, 0, 0}}},
        {"func_door", "angle=270;lip=-4", {{0, 0, 0}}, {{0, -20, 0}}},
        {"func_door", "angle=-1", {{0, 0, 0}}, {{0, 0, 120}}},
        {"func_door", "angle=-2;spawnflags=2049", {{0, 0, 0}}, {{0, 0, -120}}},
        {"func_plat", "", {{0, 0, 0}}, {{0, 0, -120}}},
        {"func_plat", "height=50", {{0, 0, 0}}, {{0, 0, -50}}},
        {"func_button", "angle=90", {{0, 0, 0}}, {{0, 12, 0}}},
        {"func_train", "target=stop", {{10, 20, 30}}, {{0, 0, 0}}},
        {"func_wall", "origin=900 0 0", {{0, 0, 0}}, {{0, 0, 0}}},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Scene scene = with_box(CASES[i].class_name, CASES[i].keys, "wall");
        const SceneBrush *brush = &scene.brushes[1];
        assert_point(point_subtract(brush->bounds.low, CASES[i].low), 0, 0, 0);
        assert_point(point_subtract(scene.movers->travel, CASES[i].travel), 0, 0, 0);
        ck_assert_int_eq(COUNT(scene.flood_origins), 3);
        FOR_EACH (side, brush->sides) {
            ck_assert_int_eq(polygon_classify(&side->polygon, &side->plane), PLANE_ON);
            ck_assert_double_eq(linear_at(&side->mapping[1], brush->bounds.low), 0);
        }
        scene_free(&scene);
    }
}
END_TEST

START_TEST(doors_have_names_and_times_and_stay_in_the_level)
{
    Scene scene = with_box("func_door", "targetname=gate;wait=-1;speed=0", "wall");
    ck_assert_str_eq(scene.movers->name, "gate");
    ck_assert_int_eq(scene.movers->kind, MOVER_SLIDING);
    ck_assert_double_eq(scene.triggers->actions->speed, 100);
    ck_assert_double_eq(scene.triggers->actions->wait, -1);
    scene_free(&scene);

    MapText map = plain_map();
    map_text_entity(&map, "func_door", "lip=-20000");
    map_text_box(&map, LOW, HIGH, "wall");
    assert_refused(map.text, "moves past the limit");
    map_text_free(&map);
}
END_TEST

START_TEST(the_start_and_the_title_come_from_entities)
{
    MapText map = plain_map();
    Imported imported = finish(&map);
    ck_assert_int_eq(imported.warning_count, 0);
    assert_point(imported.scene.start, -100, 20, 46);
    ck_assert_double_eq(imported.scene.start_yaw, 270);
    ck_assert_str_eq(imported.scene.title, "Two lines");
    scene_free(&imported.scene);
}
END_TEST

START_TEST(a_missing_start_is_put_indoors)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "wad=test.wad;light=50");
    map_text_room(&map, point_make(100, 100, 100), point_make(300, 500, 200), "wall");
    Imported imported = finish(&map);
    assert_point(imported.scene.start, 200, 300, 146);
    ck_assert_int_eq(imported.warning_count, 1);
    assert_has(imported.warning, "no info_player_start");
    scene_free(&imported.scene);
}
END_TEST

START_TEST(a_brush_that_encloses_nothing_is_left_out)
{
    MapText map = plain_map();
    map_text_entity(&map, "func_wall", NULL);
    if (_i < 2)
        map_text_box(&map, LOW, point_make(-8 * _i, 8, 8), "wall");
    else
        map_text_add(&map, "{\n%s}\n", _i == 2 ? "" : "(0 0 0) (0 1 0) (0 0 1) wall 0 0 0 1 1\n");
    Imported imported = finish(&map);
    ck_assert_int_eq(COUNT(imported.scene.brushes), 1);
    ck_assert_int_eq(COUNT(imported.scene.movers), 0);
    ck_assert_int_eq(imported.warning_count, 1);
    assert_has(imported.warning, "test.map:25: the brush encloses nothing");
    scene_free(&imported.scene);
}
END_TEST

START_TEST(omitted_layers_are_left_out_with_their_groups)
{
    MapText map = plain_map();
    static const char *const KEYS[] = {
        "_tb_type=_tb_layer;_tb_id=1;_tb_layer_omit_from_export=1",
        "_tb_type=_tb_group;_tb_id=2;_tb_layer=1",
        "_tb_type=_tb_group;_tb_id=3;_tb_group=2",
        "_tb_type=_tb_layer;_tb_id=4;_tb_layer_hidden=1",
        "_tb_type=_tb_group;_tb_id=5;_tb_group=5",
    };
    for (int i = 0; i < 5; i++) {
        map_text_entity(&map, "func_group", "%s", KEYS[i]);
        map_text_box(&map, LOW, point_make(8, 8, i + 1), "wall");
    }
    map_text_entity(&map, "light", "origin=1 1 1;_tb_group=3");
    Scene scene = finish(&map).scene;
    ck_assert_int_eq(COUNT(scene.brushes), 3);
    ck_assert_double_eq(scene.brushes[1].bounds.high.z, 4);
    ck_assert_int_eq(COUNT(scene.lamps), 1);
    scene_free(&scene);
}
END_TEST

START_TEST(the_worlds_range_scales_travelling_lamps_too)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "wad=test.wad;_range=1");
    map_text_box(&map, LOW, HIGH, "wall");
    map_text_entity(&map, "light", "light=100");
    map_text_entity(&map, "light_moving", "light=100");
    Scene scene = finish(&map).scene;
    ck_assert_double_eq(scene.lamps->brightness, 200);
    ck_assert_double_eq(scene.path_lamps->lamp.brightness, 200);
    scene_free(&scene);
}
END_TEST

/* The box is 64 by 16 by 128. Its corner at 64 16 128 has the texel 64 -16 on top. */
START_TEST(a_prefab_is_placed_with_its_textures)
{
    static const struct {
        const char *keys;
        Point low, high, corner;
    } CASES[] = {
        {"_external_map_angle=90", {{-6, 20, 30}}, {{10, 84, 158}}, {{-6, 84, 158}}},
        {"_external_map_scale=2", {{10, 20, 30}}, {{138, 52, 286}}, {{138, 52, 286}}},
        {"_external_map_scale=-1 1 1", {{-54, 20, 30}}, {{10, 36, 158}}, {{-54, 36, 158}}},
        {"_external_map_angles=90 0 0", {{10, 20, -34}}, {{138, 36, 30}}, {{138, 36, -34}}},
    };
    Scratch scratch = scratch_create();
    MapText part = {0}, map = plain_map();
    map_text_entity(&part, "worldspawn", NULL);
    map_text_box(&part, LOW, HIGH, "wall");
    map_text_entity(&map, "misc_external_map",
                    "origin=10 20 30;_external_map=%s;_external_map_classname=func_wall;%s",
                    scratch_write(&scratch, "part.map", part.text, strlen(part.text)),
                    CASES[_i].keys);
    map_text_entity(&map, "misc_external_map", "_external_map=none.map");
    Imported imported = finish(&map);
    ck_assert_int_eq(imported.warning_count, 1);
    assert_has(imported.warning, "none.map");
    const SceneBrush *brush = &imported.scene.brushes[1];
    ck_assert_int_eq(brush->mover, 0);
    assert_point(brush->bounds.low, CASES[_i].low.x, CASES[_i].low.y, CASES[_i].low.z);
    assert_point(brush->bounds.high, CASES[_i].high.x, CASES[_i].high.y, CASES[_i].high.z);
    int tops = 0;
    FOR_EACH (side, brush->sides)
        tops += fabs(linear_at(&side->plane, CASES[_i].corner)) < 1e-6 &&
                fabs(linear_at(&side->mapping[0], CASES[_i].corner) - 64) < 1e-6 &&
                fabs(linear_at(&side->mapping[1], CASES[_i].corner) + 16) < 1e-6;
    ck_assert_int_eq(tops, 1);
    scene_free(&imported.scene);
    map_text_free(&part);
    scratch_remove(&scratch);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_prefab_is_placed_with_its_textures, 0, 4);
    tcase_add_test(tests, the_standard_form_projects_along_an_axis);
    tcase_add_test(tests, valve_axes_are_used_as_they_stand);
    tcase_add_loop_test(tests, invalid_axes_are_reset_with_one_warning, 0, 4);
    tcase_add_test(tests, classes_and_textures_give_roles);
    tcase_add_loop_test(tests, what_a_player_never_meets_is_dropped, 0, 4);
    tcase_add_test(tests, movers_start_and_travel_as_in_quake);
    tcase_add_test(tests, doors_have_names_and_times_and_stay_in_the_level);
    tcase_add_test(tests, the_start_and_the_title_come_from_entities);
    tcase_add_test(tests, a_missing_start_is_put_indoors);
    tcase_add_loop_test(tests, a_brush_that_encloses_nothing_is_left_out, 0, 4);
    tcase_add_test(tests, the_worlds_range_scales_travelling_lamps_too);
    tcase_add_test(tests, omitted_layers_are_left_out_with_their_groups);
}
