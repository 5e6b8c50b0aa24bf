/* Shadows, seams, bounce, and the shape of KIN lists. */
#include <omp.h>
#include <string.h>

#include "tests/support/baked.h"
#include "tests/support/map_text.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"

static const Point UP = {{0, 0, 1}}, DOWN = {{0, 0, -1}};
static const char *const EVEN = "delay=3;_anglescale=0;light=200";

typedef struct Lit {
    Baked baked;
    Meter meter;
} Lit;

static MapText room(const char *world_keys)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "%s", world_keys);
    map_text_room(&map, point_make(-256, -256, 0), point_make(256, 256, 256), "wall");
    map_text_entity(&map, "info_player_start", "origin=-200 -200 32");
    return map;
}

static void lit_open_scene(Lit *lit, Scene scene)
{
    lit->baked = baked_from_scene(scene);
    lit->meter = meter_open(&lit->baked.level);
}

/* Consumes `map`. */
static void lit_open(Lit *lit, MapText *map)
{
    lit_open_scene(lit, scene_from_text(map->text));
    map_text_free(map);
}

static void lit_close(Lit *lit)
{
    meter_close(&lit->meter);
    baked_free(&lit->baked);
}

static double floor_light(const Lit *lit, double x, double y)
{
    return meter_read(&lit->meter, point_make(x, y, 0), UP).light.y;
}

static const struct {
    const char *class_name, *keys, *texture;
    bool casts;
} PLATES[] = {
    {"func_detail", NULL, "wall", true},         {"func_detail_illusionary", NULL, "wall", true},
    {"func_group", "_shadow=-1", "wall", false}, {"func_group", NULL, "*water", false},
    {"func_group", NULL, "clip", false},         {"func_wall", NULL, "wall", false},
    {"func_wall", "_shadow=1", "wall", true},    {"func_door", NULL, "wall", true}};

/* The plate's top is half way down from the lamp, so its shadow is twice its size. */
START_TEST(a_plate_casts_a_shadow_with_an_even_edge)
{
    MapText map = room("message=plate");
    map_text_entity(&map, "light", "origin=0 0 200;%s", EVEN);
    map_text_entity(&map, PLATES[_i].class_name, "%s", PLATES[_i].keys ? PLATES[_i].keys : "a=b");
    map_text_box(&map, point_make(-32, -32, 99), point_make(34, 32, 100), PLATES[_i].texture);
    Lit lit;
    lit_open(&lit, &map);
    const double expected[][2] = {{-80, 200}, {-64, 100}, {-48, 0}, {0, 0}, {64, 50}, {80, 200}};
    for (int i = 0; i < 6; i++)
        ck_assert_double_eq_tol(floor_light(&lit, expected[i][0], 0),
                                PLATES[_i].casts ? expected[i][1] : 200, i % 3 == 1 ? 14 : 1);
    lit_close(&lit);
}
END_TEST

START_TEST(light_passes_through_the_holes_of_a_fence)
{
    MapText map = room("message=fence");
    map_text_entity(&map, "light", "origin=0 0 200;%s", EVEN);
    map_text_entity(&map, "func_detail_fence", NULL);
    map_text_box(&map, point_make(0, -64, 99), point_make(64, 64, 100), "grate");
    Scene scene = scene_from_text(map.text);
    SceneTexture *grate = &scene.textures[arrlast(scene.brushes).sides[0].texture];
    ck_assert_int_eq(grate->width, 64);
    for (int i = 0; i < grate->width * grate->height; i++)
        grate->texels[i].kind = i % grate->width < 32 ? TEXEL_CLEAR : TEXEL_PLAIN;
    Lit lit;
    lit_open_scene(&lit, scene);
    ck_assert_double_eq_tol(floor_light(&lit, 32, 0), 200, 1);
    ck_assert_double_eq_tol(floor_light(&lit, 96, 0), 0, 1);
    lit_close(&lit);
    map_text_free(&map);
}
END_TEST

/* One floor runs under the wall, so some of its samples are buried. */
START_TEST(light_does_not_leak_under_a_wall)
{
    int left = _i % 16, right = left + (_i < 16 ? 16 : 32);
    MapText map = room("message=wall");
    map_text_entity(&map, "light", "origin=%d 0 100;%s", _i % 2 ? -100 : 200, EVEN);
    map_text_entity(&map, "func_detail", NULL);
    map_text_box(&map, point_make(64 + left, -256, 0), point_make(64 + right, 256, 256), "wall");
    Lit lit;
    lit_open(&lit, &map);
    int margin = right - left > 16 || left == 0 ? 0 : 16; /* a thin wall may have a dark foot */
    ck_assert_double_le(floor_light(&lit, 64 + (_i % 2 ? right : left), 40), 0);
    ck_assert_double_ge(floor_light(&lit, 64 + (_i % 2 ? left - margin : right + margin), 40), 199);
    lit_close(&lit);
}
END_TEST

START_TEST(bounced_light_does_not_leak_under_a_wall)
{
    int left = 16 + 16 * _i;
    MapText map = room("_bounce=2;_bouncescale=3");
    map_text_entity(&map, "light", "origin=-100 0 100;%s", EVEN);
    map_text_entity(&map, "func_detail", NULL);
    map_text_box(&map, point_make(left, -256, 0), point_make(left + 16, 256, 256), "wall");
    Lit lit;
    lit_open(&lit, &map);
    ck_assert_double_ge(floor_light(&lit, left, 40), 550); /* 200 * (1 + 1.5 * pi / 2) is 671 */
    for (int x = left + 16; x < 256; x += 16)
        ck_assert_double_le(floor_light(&lit, x, 40), 1);
    lit_close(&lit);
}
END_TEST

START_TEST(surfaces_agree_where_they_meet)
{
    uint64_t seed = _i;
    MapText map = room("message=seams");
    map_text_entity(&map, "light", "origin=%d %d 200;light=450", random_between(&seed, -200, 200),
                    random_between(&seed, -200, 200));
    map_text_entity(&map, "func_detail", NULL);
    for (int i = 0; i < 6; i++) {
        Point low = {{random_between(&seed, -150, 100), random_between(&seed, -150, 100), 90 + i}};
        map_text_box(&map, low, point_add(low, point_make(40, 50, 20)), "wall");
    }
    Lit lit;
    lit_open(&lit, &map);
    int shared = 0;
    for (int x = -256; x <= 256; x += 16)
        for (int y = -256; y <= 256; y += 16) {
            Reading reading = meter_read(&lit.meter, point_make(x, y, 0), UP);
            shared += reading.surfaces > 1;
            ck_assert_double_le(reading.spread, 2);
        }
    ck_assert_int_gt(shared, 60);
    lit_close(&lit);
}
END_TEST

START_TEST(the_sun_enters_only_by_sky_or_from_the_void)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "_sunlight=200");
    if (_i == 0)
        map_text_room(&map, point_make(-256, -256, 0), point_make(256, 256, 256), "wall");
    else
        map_text_box(&map, point_make(-256, -256, -16), point_make(256, 256, 0), "wall");
    if (_i == 2) { /* a roof over the sky is outside, and casts no shadow */
        map_text_box(&map, point_make(-64, -64, 100), point_make(64, 64, 116), "sky1");
        map_text_box(&map, point_make(-64, -64, 116), point_make(64, 64, 132), "wall");
    }
    map_text_entity(&map, "info_player_start", "origin=0 0 32");
    Lit lit;
    lit_open(&lit, &map);
    ck_assert_double_eq_tol(floor_light(&lit, 0, 0), _i ? 200 : 0, 1);
    lit_close(&lit);
}
END_TEST

/* Every wall has 100 directly, so any point sees 100 all round and gains half of that. */
START_TEST(an_evenly_lit_room_bounces_evenly)
{
    MapText map = room(_i ? "_bounce=2;_bouncescale=0.5" : "_bounce=1");
    map_text_entity(&map, "light", "origin=0 0 128;delay=3;_anglescale=0;light=100");
    Lit lit;
    lit_open(&lit, &map);
    double expected = 100 + (_i ? 1.5 * 0.5 : 1) * 50;
    ck_assert_double_eq_tol(floor_light(&lit, 16, 32), expected, 3);
    ck_assert_double_eq_tol(meter_read(&lit.meter, point_make(-208, 80, 256), DOWN).light.y,
                            expected, 3);
    lit_close(&lit);
}
END_TEST

static void open_busy_room(Lit *lit, const char *first_lamp)
{
    MapText map = room("_bounce=2;_bouncescale=3;_dirt=1;light=15");
    if (first_lamp)
        map_text_entity(&map, "light", "origin=0 30 40;_color=1 .5 .2;%s", first_lamp);
    map_text_entity(&map, "light", "origin=200 100 200;light=200");
    map_text_entity(&map, "light", "origin=-200 100 20;light=150;delay=2");
    map_text_entity(&map, "func_detail", NULL);
    map_text_box(&map, point_make(40, -30, 0), point_make(75, 90, 140), "wall");
    lit_open(lit, &map);
}

/* The greatest difference in light between two bakes, at any sample. */
static double difference(const Lit *a, const Lit *b)
{
    double most = 0;
    for (uint32_t i = 0; i < a->baked.level.surface_count; i++) {
        const Surface *surface = &a->baked.level.surfaces[i];
        int count = surface_sample_columns(surface) * surface_sample_rows(surface);
        for (int j = 0; j < count && surface->kind == SURFACE_LIT; j++)
            most = fmax(most, point_length(point_subtract(meter_sample(&a->meter, i, j),
                                                          meter_sample(&b->meter, i, j))));
    }
    return most;
}

START_TEST(switching_a_lamp_off_equals_a_bake_without_it)
{
    Lit with, without;
    open_busy_room(&with, _i ? "style=3" : "targetname=desk");
    open_busy_room(&without, NULL);
    ck_assert_double_gt(difference(&with, &without), 200);
    lightmaps_set_lamp(with.meter.lightmaps, 0, (LampColour){{0, 0, 0}});
    ck_assert_double_le(difference(&with, &without), 0);
    lit_close(&with);
    lit_close(&without);
}
END_TEST

START_TEST(bounce_follows_its_group_and_never_drifts)
{
    Lit lit, fresh;
    open_busy_room(&lit, "light=250");
    open_busy_room(&fresh, "light=250");
    const Level *level = &lit.baked.level;
    uint64_t seed = 1;
    for (int i = 0; i < 40; i++) {
        LampColour shine = {{random_between(&seed, -300, 900), random_between(&seed, 0, 300), i}};
        lightmaps_set_lamp(lit.meter.lightmaps, random_next(&seed) % level->lamp_count, shine);
        floor_light(&lit, random_between(&seed, -256, 256), random_between(&seed, -256, 256));
    }
    for (uint32_t i = 0; i < level->lamp_count; i++)
        if (level->lamps[i].kind != LAMP_BOUNCE)
            lightmaps_set_lamp(lit.meter.lightmaps, i, (LampColour){{0, 0, 0}});
    ck_assert_double_le(fabs(floor_light(&lit, 0, 0)), 0);
    for (uint32_t i = 0; i < level->lamp_count; i++) {
        const int16_t *colour = level->lamps[i].colour;
        lightmaps_set_lamp(lit.meter.lightmaps, i, (LampColour){{colour[0], colour[1], colour[2]}});
    }
    ck_assert_double_le(difference(&lit, &fresh), 0);
    lit_close(&lit);
    lit_close(&fresh);
}
END_TEST

START_TEST(every_edge_of_every_entry_has_some_light)
{
    Lit lit;
    open_busy_room(&lit, "delay=2;light=900");
    const Level *level = &lit.baked.level;
    ck_assert_uint_gt(level->kin_count, 100);
    for (const Kin *kin = level->kins; kin < level->kins + level->kin_count; kin++) {
        const uint8_t *strength = &level->strengths[kin->first_strength];
        unsigned edges = 0;
        for (int row = 0; row < kin->rows; row++)
            for (int column = 0; column < kin->columns; column++)
                if (*strength++)
                    edges |= (row == 0) | (row == kin->rows - 1) << 1 | (column == 0) << 2 |
                             (column == kin->columns - 1) << 3;
        ck_assert_uint_eq(edges, 15);
    }
    lit_close(&lit);
}
END_TEST

START_TEST(threads_do_not_change_the_bytes)
{
    Lit one, many;
    omp_set_num_threads(1);
    open_busy_room(&one, "style=1");
    omp_set_num_threads(3);
    open_busy_room(&many, "style=1");
    ck_assert_uint_gt(one.baked.level.surface_count, 64); /* enough to share out */
    ck_assert_uint_eq(one.baked.file.size, many.baked.file.size);
    ck_assert(memcmp(one.baked.file.bytes, many.baked.file.bytes, one.baked.file.size) == 0);
    lit_close(&one);
    lit_close(&many);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_plate_casts_a_shadow_with_an_even_edge, 0,
                        sizeof PLATES / sizeof *PLATES);
    tcase_add_test(tests, light_passes_through_the_holes_of_a_fence);
    tcase_add_loop_test(tests, light_does_not_leak_under_a_wall, 0, 32);
    tcase_add_loop_test(tests, bounced_light_does_not_leak_under_a_wall, 0, 4);
    tcase_add_loop_test(tests, surfaces_agree_where_they_meet, 0, 6);
    tcase_add_loop_test(tests, the_sun_enters_only_by_sky_or_from_the_void, 0, 3);
    tcase_add_loop_test(tests, an_evenly_lit_room_bounces_evenly, 0, 2);
    tcase_add_loop_test(tests, switching_a_lamp_off_equals_a_bake_without_it, 0, 2);
    tcase_add_test(tests, bounce_follows_its_group_and_never_drifts);
    tcase_add_test(tests, every_edge_of_every_entry_has_some_light);
    tcase_add_test(tests, threads_do_not_change_the_bytes);
}
