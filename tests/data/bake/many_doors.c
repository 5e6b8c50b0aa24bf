/* Light that takes more ways through movers, or more room, than a level has. */
#include "data/bake/light/gates.h"
#include "data/bake/light/kin_tables.h"
#include "tests/support/baked.h"
#include "tests/support/imported.h"
#include "tests/support/map_text.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"

enum { ROWS = 11, DOORS = ROWS * ROWS, PITCH = 128, SPAN = ROWS * PITCH, HEIGHT = 96 };

/* Slabs on a floor, under the open sky. */
static Baked bake_field(const char *class_name, const char *keys, double raised)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "_sunlight=100;_sunlight2=150;_sun_mangle=30 -50 0");
    map_text_box(&map, point_make(0, 0, -16), point_make(SPAN, SPAN, 0), "wall");
    map_text_entity(&map, "info_player_start", "origin=16 16 24");
    for (int i = 0; i < DOORS; i++) {
        int x = i % ROWS * PITCH + 56, y = i / ROWS * PITCH + 32;
        map_text_entity(&map, class_name, "%s", keys);
        map_text_box(&map, point_make(x, y, raised), point_make(x + 16, y + 64, raised + HEIGHT),
                     "wall");
    }
    Scene scene = scene_from_text(map.text);
    map_text_free(&map);
    scene.is_open_air = true;
    return baked_from_scene(scene);
}

/* The floor's light must be that of walls that stand where the doors do. With no shadows at all,
 * its mean error would be 30% or more. */
static void assert_lit_as_by_walls(Meter *doors, int mover_position, double tolerance)
{
    Fixed16 all[DOORS];
    for (int i = 0; i < DOORS; i++)
        all[i] = mover_position * FIXED16_ONE;
    lightmaps_follow_movers(doors->lightmaps, &(View){.mover_positions = all});
    Baked baked = bake_field("func_wall", "_shadow=1", mover_position * HEIGHT);
    Meter walls = meter_open(&baked.level);
    const Point up = {{0, 0, 1}};
    double error = 0, sum = 0;
    for (int i = 0; i < DOORS; i++) {
        int x = i % ROWS * PITCH + i % 3 * 16, y = i / ROWS * PITCH + i % 8 * 16;
        double wanted = meter_read(&walls, point_make(x, y, 0), up).light.y;
        error += fabs(meter_read(doors, point_make(x, y, 0), up).light.y - wanted);
        sum += wanted;
    }
    ck_assert_double_lt(error / sum, tolerance);
    meter_close(&walls);
    baked_free(&baked);
}

START_TEST(doors_under_a_sky_bake_and_cast_their_shadows)
{
    Baked baked = bake_field("func_door", "angle=-1;lip=0.01", 0);
    ck_assert_uint_gt(baked.level.gate_count, GATE_LIMIT - PATH_STEP_LIMIT);
    const char *warning = "light takes more than 65535 ways through doors and panes";
    ck_assert_ptr_nonnull(
        memmem(baked.level.warnings, baked.level.warnings_size, warning, strlen(warning)));
    Meter meter = meter_open(&baked.level);
    assert_lit_as_by_walls(&meter, 0, 0.015);
    assert_lit_as_by_walls(&meter, 1, 0.04);
    meter_close(&meter);
    baked_free(&baked);
}
END_TEST

START_TEST(too_much_light_is_refused_with_advice_about_its_cause)
{
    static const Lamp LAMPS[] = {{.kind = LAMP_POINT}, {.kind = LAMP_SKY}};
    const struct {
        KinKey key;
        const char *advice;
    } causes[] = {{{0, PATH_OPEN}, "fewer lamps"},
                  {{1, PATH_OPEN}, "sun, sky or minimum light"},
                  {{1, gate_path_step(1, 1)}, "doors or panes"}};
    enum { SIDE = 128, ENTRIES = STRENGTH_LIMIT / (SIDE * SIDE) };
    KinList list = {0};
    for (int i = 0; i < ENTRIES; i++) {
        if (i == ENTRIES - 1)
            ck_assert_ptr_null(kin_tables_refusal(LAMPS, &list, 1));
        KinKey key = causes[i % 2 ? _i : i % 3].key;
        arrput(list.kins, ((Kin){.lamp = key.lamp, .columns = SIDE, .rows = SIDE}));
        arrput(list.paths, key.path);
    }
    const char *advice = kin_tables_refusal(LAMPS, &list, 1);
    ck_assert_ptr_nonnull(advice);
    assert_has(advice, causes[_i].advice);
    kin_list_free(&list);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, doors_under_a_sky_bake_and_cast_their_shadows);
    tcase_add_loop_test(tests, too_much_light_is_refused_with_advice_about_its_cause, 0, 3);
}
