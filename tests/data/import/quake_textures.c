#include <stdio.h>

#include "data/import/quake/textures/quake_textures.h"
#include "tests/support/imported.h"
#include "tests/support/map_text.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static Scratch scratch;
static Imported imported;

static void set_up(void)
{
    scratch = scratch_create();
}

static void tear_down(void)
{
    scene_free(&imported.scene);
    scratch_remove(&scratch);
}

static void write_wad(const char *path, TestTexture texture)
{
    uint8_t *wad = test_wad((TestTexture[]){texture, {0}});
    scratch_write(&scratch, path, wad, COUNT(wad));
    arrfree(wad);
}

/* Imports game/maps/a.map, which has one box, and returns the scene's first texture. */
static const SceneTexture *load(const char *wads, const char *texture, const ImportOptions *options)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "light=50");
    map_text_add(&map, "\"wad\" \"%s\"\n", wads);
    map_text_box(&map, point_make(0, 0, 0), point_make(8, 8, 8), texture);
    map_text_entity(&map, "info_player_start", "origin=4 4 32");
    scene_free(&imported.scene);
    imported = imported_from_file(
        scratch_write(&scratch, "game/maps/a.map", map.text, strlen(map.text)), options);
    map_text_free(&map);
    ck_assert_msg(imported.succeeded, "%s", imported.report.error);
    return imported.scene.textures;
}

static uint32_t colour_at(const SceneTexture *texture, int x)
{
    Rgb colour = texture->texels[x].colour;
    return colour.red << 16 | colour.green << 8 | colour.blue;
}

/* Quake's colours 1, 2 and 251. */
enum { DARK_GREY = 0x0F0F0F, GREY = 0x1F1F1F, RED = 0xFF0000 };

START_TEST(wads_are_found_however_their_paths_were_written)
{
    static const char *const KEYS[] = {
        "../Wads/Stone.wad",
        "..\\Wads\\Stone.wad",
        "wads/STONE.WAD",
        "C:\\Quake\\GAME\\wads\\stone.wad",
        "\\\\server\\share\\wads\\stone.wad",
        "/home/nobody/quake/wads/stone.wad",
        "../../../../wads/stone.wad",
    };
    write_wad("game/Wads/Stone.wad", (TestTexture){"STONE", 16, 32, 1, 251});
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        const SceneTexture *texture = load(KEYS[i], "Stone", NULL);
        ck_assert_msg(!imported.warning_count, "%s: %s", KEYS[i], imported.warning);
        ck_assert_int_eq(texture->height, 32);
        ck_assert_uint_eq(colour_at(texture, 7), DARK_GREY);
        ck_assert_uint_eq(colour_at(texture, 8), RED);
    }
}
END_TEST

START_TEST(a_later_wad_and_the_options_come_first)
{
    write_wad("game/a.wad", (TestTexture){"stone", 16, 16, 1, 1});
    write_wad("game/b.wad", (TestTexture){"stone", 16, 16, 2, 2});
    write_wad("more/b.wad", (TestTexture){"stone", 16, 16, 251, 251});
    ck_assert_uint_eq(colour_at(load("b.wad;a.wad", "stone", NULL), 0), DARK_GREY);
    ck_assert_uint_eq(colour_at(load("a.wad;b.wad", "stone", NULL), 0), GREY);

    Scratch other = scratch;
    ImportOptions options = {(const char *[]){scratch_path(&other, "more")}, .wad_path_count = 1};
    ck_assert_uint_eq(colour_at(load("a.wad;../b.wad", "stone", &options), 0), RED);
    ck_assert_uint_eq(colour_at(load("", "stone", &options), 0), RED);
}
END_TEST

START_TEST(what_is_missing_is_named_once)
{
    write_wad("game/a.wad", (TestTexture){"stone", 16, 16, 1, 1});
    const SceneTexture *texture = load("a.wad", "marble", NULL);
    ck_assert_uint_ne(colour_at(texture, 0), colour_at(texture, texture->width + 1));
    ck_assert_int_eq(imported.warning_count, 1);
    assert_has(imported.warning, "marble");
    load("absent.wad;a.wad", "stone", NULL);
    ck_assert_int_eq(imported.warning_count, 1);
    assert_has(imported.warning, "absent.wad");
}
END_TEST

START_TEST(the_last_colours_glow_and_are_clear_in_fences)
{
    write_wad("game/a.wad", (TestTexture){"lamp", 16, 16, 223, 224});
    write_wad("game/b.wad", (TestTexture){"{grate", 16, 16, 254, 255});
    const SceneTexture *texture = load("a.wad", "lamp", NULL);
    ck_assert_int_eq(texture->texels[0].kind, TEXEL_PLAIN);
    ck_assert_int_eq(texture->texels[8].kind, TEXEL_GLOWING);
    texture = load("b.wad", "{grate", NULL);
    ck_assert_int_eq(texture->texels[0].kind, TEXEL_GLOWING);
    ck_assert_int_eq(texture->texels[8].kind, TEXEL_CLEAR);
}
END_TEST

START_TEST(a_palette_file_overrides_the_built_in_one)
{
    write_wad("game/a.wad", (TestTexture){"stone", 16, 16, 1, 1});
    const uint8_t palette[768] = {0, 0, 0, 0x12, 0x34, 0x56};
    scratch_write(&scratch, "game/GFX/palette.lmp", palette, sizeof palette);
    ck_assert_uint_eq(colour_at(load("a.wad", "stone", NULL), 0), 0x123456);
    scratch_write(&scratch, "game/GFX/palette.lmp", palette, sizeof palette - 1);
    ck_assert_uint_eq(colour_at(load("a.wad", "stone", NULL), 0), DARK_GREY);
    assert_has(imported.warning, "768 bytes");
}
END_TEST

START_TEST(the_sky_is_its_front_layer_over_its_back)
{
    write_wad("game/a.wad", (TestTexture){"sky1", 256, 128, _i, 2});
    const SceneTexture *sky = load("a.wad", "sky1", NULL);
    sky += imported.scene.sky_texture;
    ck_assert_int_eq(sky->width, 128);
    ck_assert_uint_eq(colour_at(sky, 127), GREY);
    const SceneTexture *front = &imported.scene.textures[sky->next];
    ck_assert_int_eq(front->texels[127].kind, _i ? TEXEL_PLAIN : TEXEL_CLEAR);
    if (_i)
        ck_assert_uint_eq(colour_at(front, 127), DARK_GREY);
}
END_TEST

START_TEST(an_odd_size_is_stretched_and_still_repeats_in_step)
{
    write_wad("game/a.wad", (TestTexture){"odd", 20, 16, 1, 2});
    ck_assert_int_eq(load("a.wad", "odd", NULL)->width, 24);
    const Linear *across = &imported.scene.brushes->sides->mapping[0];
    ck_assert_double_eq_tol(linear_at(across, point_make(0, 20, 0)), 24, 1e-9);
}
END_TEST

START_TEST(a_damaged_wad_costs_only_its_textures)
{
    uint64_t seed = 1;
    for (int round = 0; round < 400; round++) {
        uint8_t *wad = test_wad((TestTexture[]){{"stone", 8, 8, 1, 1}, {0}});
        bool is_cut = round < COUNT(wad);
        if (!is_cut)
            wad[random_between(&seed, 0, 83)] = (uint8_t)random_next(&seed);
        scratch_write(&scratch, "game/a.wad", wad, is_cut ? round : COUNT(wad));
        arrfree(wad);
        const SceneTexture *texture = load("a.wad", "stone", NULL);
        ck_assert(texture->width > 0 && texture->width % TEXTURE_GRAIN == 0);
        ck_assert(!is_cut || imported.warning_count > 0);
    }
}
END_TEST

START_TEST(too_many_textures_are_refused)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", NULL);
    for (int i = 0; i <= QUAKE_TEXTURE_LIMIT; i++) {
        char name[16];
        snprintf(name, sizeof name, "t%d", i);
        map_text_box(&map, point_make(0, 0, 0), point_make(8, 8, 8), name);
    }
    assert_refused(map.text, "limit of 4096 textures");
    map_text_free(&map);
}
END_TEST

/* The frame that the map names comes first in the scene. +bknob is too wide to join the
 * animation. */
START_TEST(numbered_and_lettered_frames_are_each_others_alternates)
{
    uint8_t *wad = test_wad((TestTexture[]){{"+0knob", 16, 16, 1, 1},
                                            {"+1knob", 16, 16, 2, 2},
                                            {"+aknob", 16, 16, 3, 3},
                                            {"+bknob", 32, 16, 4, 4},
                                            {0}});
    scratch_write(&scratch, "game/a.wad", wad, COUNT(wad));
    arrfree(wad);
    const SceneTexture *all = load("a.wad", _i ? "+aknob" : "+1knob", NULL);
    const SceneTexture *other = &all[all->alternate - 1];
    ck_assert_str_eq(other->name, _i ? "+0knob" : "+aknob");
    ck_assert_str_eq(all[other->alternate - 1].name, _i ? "+aknob" : "+0knob");
    ck_assert_int_eq((_i ? all : other)->motion, MOTION_NONE);
    ck_assert_str_eq(all[(_i ? other : all)->next].name, _i ? "+1knob" : "+0knob");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, wads_are_found_however_their_paths_were_written);
    tcase_add_test(tests, a_later_wad_and_the_options_come_first);
    tcase_add_test(tests, what_is_missing_is_named_once);
    tcase_add_test(tests, the_last_colours_glow_and_are_clear_in_fences);
    tcase_add_test(tests, a_palette_file_overrides_the_built_in_one);
    tcase_add_loop_test(tests, the_sky_is_its_front_layer_over_its_back, 0, 2);
    tcase_add_test(tests, an_odd_size_is_stretched_and_still_repeats_in_step);
    tcase_add_test(tests, a_damaged_wad_costs_only_its_textures);
    tcase_add_loop_test(tests, numbered_and_lettered_frames_are_each_others_alternates, 0, 2);
    tcase_add_test(tests, too_many_textures_are_refused);
}
