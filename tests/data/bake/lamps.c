/* What each lighting key means, against values worked out by hand. */
#include <stdio.h>

#include "data/bake/bake.h"
#include "tests/support/baked.h"
#include "tests/support/imported.h"
#include "tests/support/map_text.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"

static const Point UP = {{0, 0, 1}};

/* The lamp is at 0 0 96 and the floor is read at 128 0 0: 160 away, where the cosine is 0.6 and the
 * default _anglescale leaves 0.8. The ceiling is sky. */
static const struct {
    const char *world, *lamp;
    double red, green;
} CASES[] = {
    {"", "", 112, 112}, /* (300 - 160) * 0.8 */
    {"", "light=200", 32, 32},
    {"", "light=160", 0, 0},
    {"", "light=-300", -112, -112},
    {"", "wait=0.5", 176, 176},
    {"_dist=0.5", "", 176, 176},
    {"_range=1", "", 224, 224},
    {"", "_falloff=320;wait=9", 120, 120},
    {"", "delay=1", 192, 192},     /* 300 * 128/160 * 0.8 */
    {"", "delay=2", 153.6, 153.6}, /* 300 * (128/160)^2 * 0.8 */
    {"", "delay=2;wait=2", 38.4, 38.4},
    {"", "delay=2;light=3000;wait=2", 384, 384},
    {"", "delay=3", 240, 240},
    {"", "delay=4", 300, 300},
    {"", "delay=5", 47.4, 47.4}, /* 300 * (128/288)^2 * 0.8 */
    {"", "_anglescale=1", 84, 84},
    {"_anglescale=0", "", 140, 140},
    {"", "_color=255 51 0", 112, 22.4},
    {"", "color=0.5 1 1", 56, 112},
    {"", "mangle=0 -90 0;angle=140", 112, 112}, /* the floor is 53 degrees from straight down */
    {"", "mangle=0 -90 0;angle=80", 0, 0},
    {"", "mangle=0 -90 0;angle=180;_softangle=60", 77.6, 77.6}, /* 112 * 0.6 / cos 30 */
    {"", "mangle=180 -37 0", 0, 0},
    {"", "mangle=0 -37 0", 112, 112},
    {"", "target=mark", 112, 112},
    {"", "angle=10", 112, 112}, /* with no aim it is no spot */
    {"", "targetname=a", 112, 112},
    {"", "targetname=a;spawnflags=1", 0, 0},
    {"", "spawnflags=1", 112, 112},
    {"", "_deviance=8;_samples=2", 224, 224},
    {"", "_deviance=8;delay=2", 153.6, 153.6},
    {"", "_light_channel_mask=2", 0, 0},
    {"light=50", "", 112, 112},
    {"_minlight=150", "", 150, 150},
    {"light=50", "style=1", 162, 162},
    {"light=50;_minlight_color=255 0 0", "light=1", 50, 0},
    {"_sunlight=200", "light=1", 200, 200},
    {"_sunlight=200;_sun_mangle=0 -30 0;_sunlight_color=1 .5 0", "light=1", 150, 75},
    {"_sunlight=200;_sun_mangle=0 30 0", "light=1", 0, 0},
    {"_sunlight=200;_sunlight_penumbra=5", "light=1", 200, 200},
    {"", "_sun=1;light=100;target=mark", 80, 80},
    {"_sunlight2=200", "light=1", 163.7, 163.7}, /* 200 * (0.5 + 0.5 * 2/pi) */
    {"_sunlight3=200", "light=1", 0, 0},
    {"", "_sunlight2=1;light=200", 163.7, 163.7},
    {"_sunlight=200;_dirt=1", "light=1", 200, 200}, /* nothing is near */
};

/* A floor in a box of sky. */
static MapText yard(const char *world_keys)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "message=yard%s%s", *world_keys ? ";" : "", world_keys);
    map_text_room(&map, point_make(-256, -256, -32), point_make(384, 256, 256), "sky1");
    map_text_box(&map, point_make(-256, -256, -32), point_make(384, 256, 0), "floor");
    map_text_entity(&map, "info_player_start", "origin=0 0 32");
    map_text_entity(&map, "info_null", "origin=128 0 0;targetname=mark");
    return map;
}

/* Consumes `map`. */
static Point light_at(MapText *map, Point point, Point normal)
{
    Baked baked = baked_from_text(map->text);
    Meter meter = meter_open(&baked.level);
    Point light = meter_read(&meter, point, normal).light;
    meter_close(&meter);
    baked_free(&baked);
    map_text_free(map);
    return light;
}

START_TEST(a_key_gives_the_light_that_its_manual_says)
{
    MapText map = yard(CASES[_i].world);
    map_text_entity(&map, "light", "origin=0 0 96%s%s", *CASES[_i].lamp ? ";" : "", CASES[_i].lamp);
    Point light = light_at(&map, point_make(128, 0, 0), UP);
    ck_assert_double_eq_tol(light.x, CASES[_i].red, 1.1);
    ck_assert_double_eq_tol(light.y, CASES[_i].green, 1.1);
}
END_TEST

/* A slab's top is read 160 from the lamp, as above. */
static const struct {
    const char *keys;
    double light;
} SLABS[] = {{"_strength=0.5", 56},
             {"_strength=2", 224},
             {"_minlight=200", 200},
             {"_lightignore=1;_minlight=30", 30},
             {"_object_channel_mask=2", 0}};

START_TEST(a_group_shades_its_own_brushes)
{
    MapText map = yard("");
    map_text_entity(&map, "light", "origin=0 0 112");
    map_text_entity(&map, "func_group", "%s", SLABS[_i].keys);
    map_text_box(&map, point_make(64, -64, 0), point_make(192, 64, 16), "slab");
    ck_assert_double_eq_tol(light_at(&map, point_make(128, 0, 16), UP).y, SLABS[_i].light, 1.1);
}
END_TEST

/* The plate lies across a line of the grid, so its underside has a lamp on each half. */
START_TEST(the_copies_of_a_surface_lamp_are_one_lamp)
{
    MapText map = yard("");
    map_text_entity(&map, "light",
                    "origin=0 200 9;_surface=GLOW;delay=3;light=50;_anglescale=1;targetname=plate");
    map_text_entity(&map, "func_detail", NULL);
    map_text_box(&map, point_make(-112, 16, 98), point_make(112, 32, 100), "glow");
    Scene scene = scene_from_text(map.text);
    int below = 0;
    FOR_EACH (lamp, scene.lamps)
        below += lamp->position.z == 96 && fabs(lamp->position.x) == 56;
    ck_assert_int_eq(below, 2);

    Baked baked = baked_from_scene(scene);
    ck_assert_uint_eq(baked.level.lamp_count, 1);
    ck_assert_str_eq(baked.level.names + baked.level.lamps[0].name, "plate");
    baked_free(&baked);
    map_text_free(&map);
}
END_TEST

/* Half the rays from the foot of a wall meet it at once. */
START_TEST(dirt_halves_the_light_at_the_foot_of_a_wall)
{
    MapText map = yard(_i ? "light=200;_dirt=1;_minlight_dirt=-1" : "light=200;_dirt=1");
    map_text_entity(&map, "func_detail", NULL);
    map_text_box(&map, point_make(128, -256, 0), point_make(192, 256, 250), "wall");
    ck_assert_double_eq_tol(light_at(&map, point_make(128, 0, 0), UP).y, _i ? 200 : 105,
                            _i ? 1 : 20);
}
END_TEST

/* A smoothed box has normals along its diagonals at the corners, so at the middle of a top edge
 * the normal is 45 degrees from an overhead sun. _phong alone leaves right angles sharp. */
START_TEST(smoothing_turns_a_wall_toward_the_sky)
{
    MapText map = yard("_sunlight=200;_anglescale=1");
    map_text_entity(&map, "func_detail", _i ? "_phong_angle=100" : "_phong=1");
    map_text_box(&map, point_make(0, 0, 64), point_make(64, 64, 128), "wall");
    double light = light_at(&map, point_make(0, 32, 128), point_make(-1, 0, 0)).y;
    ck_assert_double_eq_tol(light, _i ? 200 * M_SQRT1_2 : 0, 2);
}
END_TEST

START_TEST(a_level_with_no_lamps_is_evenly_lit_with_one_warning)
{
    MapText map = yard("");
    Scene scene = scene_from_text(map.text);
    Warnings warnings = {0};
    Report report = {.warnings = &warnings};
    Draft draft = draft_create();
    ck_assert(bake_level(&draft, &scene, &report));
    char said[WARNINGS_TEXT_SIZE];
    ck_assert_int_eq(warnings_take(&warnings, said), 1);
    assert_has(said, "no lamps");
    draft_free(&draft);
    scene_free(&scene);
    ck_assert_double_eq_tol(light_at(&map, point_make(0, 0, 0), UP).y, LIGHT_PLAIN, 32);
}
END_TEST

START_TEST(absurd_values_still_bake_a_sound_level)
{
    static const char *const KEYS[] = {
        "light",          "wait",        "delay",      "_falloff",           "angle",
        "_softangle",     "style",       "_deviance",  "_samples",           "_dist",
        "_range",         "_dirtdepth",  "_dirtgain",  "_dirtscale",         "_bounce",
        "_bouncescale",   "_sunlight",   "_sunlight2", "_sunlight_penumbra", "_color",
        "mangle",         "_sun_mangle", "spawnflags", "_strength",          "_phong_angle",
        "_surface_offset"};
    static const char *const VALUES[] = {"0", "-1", "1e308", "-1e308", "1e-300", "nan", "2", "x"};
    uint64_t seed = _i;
    char keys[1024] = "_dirt=1";
    for (int i = 0; i < 8; i++) {
        const char *value = VALUES[random_next(&seed) % (sizeof VALUES / sizeof *VALUES)];
        size_t length = strlen(keys);
        snprintf(keys + length, sizeof keys - length, ";%s=%s %s %s",
                 KEYS[random_next(&seed) % (sizeof KEYS / sizeof *KEYS)], value, value, value);
    }
    MapText map = yard(keys);
    map_text_entity(&map, "light", "origin=0 0 96;%s", keys);
    map_text_entity(&map, "light", "origin=1e30 0 96;%s", keys);
    map_text_entity(&map, "light", "origin=0 0 96;_surface=floor;%s", keys);
    Baked baked = baked_from_text(map.text); /* which checks the tables */
    ck_assert_uint_ge(baked.level.lamp_count, 2);
    baked_free(&baked);
    map_text_free(&map);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_key_gives_the_light_that_its_manual_says, 0,
                        sizeof CASES / sizeof *CASES);
    tcase_add_loop_test(tests, a_group_shades_its_own_brushes, 0, sizeof SLABS / sizeof *SLABS);
    tcase_add_test(tests, the_copies_of_a_surface_lamp_are_one_lamp);
    tcase_add_loop_test(tests, dirt_halves_the_light_at_the_foot_of_a_wall, 0, 2);
    tcase_add_loop_test(tests, smoothing_turns_a_wall_toward_the_sky, 0, 2);
    tcase_add_test(tests, a_level_with_no_lamps_is_evenly_lit_with_one_warning);
    tcase_add_loop_test(tests, absurd_values_still_bake_a_sound_level, 0, 20);
}
