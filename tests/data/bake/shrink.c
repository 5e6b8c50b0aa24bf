/* What --small keeps: the light, worked out by hand, and the lamps that can be switched. */
#include "data/bake/shrink.h"

#include "tests/support/baked.h"
#include "tests/support/map_text.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"

/* Five lamps in a row, too far apart to overlap, each 96 above the floor. */
static Baked bake_hall(bool small)
{
    static const char *const KEYS[] = {"light=200", "light=150;_color=255 0 0", "targetname=a",
                                       "light=200;_color=.5 .5 .5", "_color=250 5 0"};
    MapText map = {0};
    map_text_entity(&map, "worldspawn", NULL);
    map_text_room(&map, point_make(-128, -128, 0), point_make(2176, 128, 128), "wall");
    for (int i = 0; i < 5; i++)
        map_text_entity(&map, "light", "origin=%d 0 96;%s", 512 * i, KEYS[i]);
    Scene scene = scene_from_text(map.text);
    map_text_free(&map);
    if (small)
        shrink_scene(&scene);
    return baked_from_scene(scene);
}

START_TEST(steady_lamps_fold_by_tint_and_give_the_same_light)
{
    static const double RED[] = {104, 54, 204, 52, 200}, GREEN[] = {104, 0, 204, 52, 4};
    Baked baked = bake_hall(true);
    ck_assert_uint_eq(baked.level.lamp_count, 3);
    ck_assert_str_eq(baked.level.names + baked.level.lamps[0].name, "a");
    Meter meter = meter_open(&baked.level);
    for (int i = 0; i < 5; i++) {
        Point light = meter_read(&meter, point_make(512 * i, 0, 0), point_make(0, 0, 1)).light;
        ck_assert_double_eq_tol(light.x, RED[i], 4);
        ck_assert_double_eq_tol(light.y, GREEN[i], 4);
    }
    meter_close(&meter);
    baked_free(&baked);
}
END_TEST

START_TEST(textures_and_light_maps_have_half_the_detail)
{
    Baked full = bake_hall(false), small = bake_hall(true);
    const Surface *before = &full.level.surfaces[0], *after = &small.level.surfaces[0];
    ck_assert_int_eq(before->kind, SURFACE_LIT);
    ck_assert_int_eq(2 * after->density, before->density);
    ck_assert_int_eq(after->light_shift, before->light_shift);
    ck_assert_int_eq(2 * small.level.textures[after->texture].width,
                     full.level.textures[before->texture].width);
    baked_free(&full);
    baked_free(&small);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, steady_lamps_fold_by_tint_and_give_the_same_light);
    tcase_add_test(tests, textures_and_light_maps_have_half_the_detail);
}
