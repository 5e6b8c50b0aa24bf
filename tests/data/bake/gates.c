/* Doors and panes in the way of baked light. */
#include <stdio.h>

#include "tests/support/baked.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"
#include "tests/support/two_rooms.h"

static const Point UP = {{0, 0, 1}};
static const char *const EVEN_LAMP = "origin=200 0 64;delay=3;_anglescale=0;light=200";
static const char *const SLIDING = "angle=90;lip=-1";

static Baked baked;
static Meter meter;

/* Consumes `map`. */
static void light_up(MapText *map)
{
    baked = baked_from_text(map->text);
    map_text_free(map);
    meter = meter_open(&baked.level);
}

static void finish(void)
{
    meter_close(&meter);
    baked_free(&baked);
}

static void set_mover_positions(double first, double second)
{
    lightmaps_follow_movers(
        meter.lightmaps, &(View){.mover_positions = (Fixed16[]){FIXED16(first), FIXED16(second)}});
}

static Point floor_light(double x, double y)
{
    return meter_read(&meter, point_make(x, y, 0), UP).light;
}

/* The mean light over the west room's floor and ceiling, and its far wall. */
static double west_light(void)
{
    double sum = 0;
    for (int i = 0; i < 256; i++) {
        double across = -120 + 16 * (i % 16), along = 16 * (i >> 4);
        sum += floor_light(-16 - along, across).y;
        sum +=
            meter_read(&meter, point_make(-16 - along, across, 128), point_scale(UP, -1)).light.y;
        sum += meter_read(&meter, point_make(-272, across, along / 2), point_make(1, 0, 0)).light.y;
    }
    return sum / (3 * 256);
}

static const struct {
    const char *world, *lamp;
} LIGHTS[] = {
    {"a=b", "light=500"},
    {"a=b", "light=500;style=1"},
    {"a=b", "light=500;delay=1;_deviance=24"},
    {"_sunlight=300;_sun_mangle=180 -25 0", NULL},
    {"_sunlight2=900", NULL},
};

enum { LIGHT_COUNT = sizeof LIGHTS / sizeof *LIGHTS };

/* Every kind of light, with bounce and without, and doors thick and thin, on the grid and off. */
START_TEST(a_shut_door_stops_all_light_and_a_half_open_one_some)
{
    static const int DOORS[][2] = {{0, 16}, {-4, 4}, {-11, 5}, {3, 5}};
    const int kind = _i % LIGHT_COUNT, bounces = _i / LIGHT_COUNT % 2 * 2;
    const int *door = DOORS[_i / LIGHT_COUNT / 2];
    char keys[100];
    snprintf(keys, sizeof keys, "%s;_bounce=%d", LIGHTS[kind].world, bounces);
    MapText map = two_rooms(keys, LIGHTS[kind].lamp ? "wall" : "sky1");
    if (LIGHTS[kind].lamp)
        map_text_entity(&map, "light", "origin=120 0 64;%s", LIGHTS[kind].lamp);
    two_rooms_fill(&map, "func_door", SLIDING, door[0], door[1]);
    light_up(&map);

    ck_assert_double_eq(west_light(), 0);
    for (int y = -40; y <= 40; y += 8)
        ck_assert_double_le(floor_light(door[0], y).y, 0.04 * floor_light(64, y).y);
    for (int i = 0; i < 2; i++) {
        Point jamb = point_make(door[0], i ? 48 : -48, 48), normal = point_make(0, i ? -1 : 1, 0);
        ck_assert_double_le(meter_read(&meter, jamb, normal).light.y, 0.04 * floor_light(64, 0).y);
    }
    set_mover_positions(0.5, 0);
    double half = west_light();
    set_mover_positions(1, 0);
    double open = west_light();
    ck_assert_double_gt(open, 1);
    ck_assert_msg(half > 0.3 * open && half < 0.7 * open, "%g of %g", half, open);
    lightmaps_follow_movers(meter.lightmaps, &(View){0});
    ck_assert_double_eq_tol(west_light(), open, 0.03 * open);
    set_mover_positions(0, 0);
    ck_assert_double_eq(west_light(), 0);
}
END_TEST

/* The door is half way from the lamp to X = -200, so its edge's shadow there is twice as far out.
 */
START_TEST(light_spreads_through_the_gap)
{
    MapText map = two_rooms("a=b", "wall");
    map_text_entity(&map, "light", "%s", EVEN_LAMP);
    two_rooms_fill(&map, "func_door", SLIDING, -1, 1);
    light_up(&map);
    for (int quarters = 1; quarters < 4; quarters++) {
        double edge = 2 * (-48 + 97 * quarters / 4.0);
        set_mover_positions(quarters / 4.0, 0);
        ck_assert_double_eq_tol(floor_light(-200, edge - 22).y, 200, 6);
        ck_assert_double_eq_tol(floor_light(-200, edge + 22).y, 0, 6);
    }
    set_mover_positions(0.375, 0);
    ck_assert_double_eq_tol(floor_light(-200, -24).y, 100, 6);
}
END_TEST

START_TEST(two_doors_on_one_path_must_both_be_open)
{
    MapText map = two_rooms("a=b", "wall");
    map_text_entity(&map, "light", "%s", EVEN_LAMP);
    two_rooms_fill(&map, "func_door", SLIDING, -12, -4);
    two_rooms_fill(&map, "func_door", "angle=-1;lip=-1", 4, 12);
    light_up(&map);
    for (int i = 0; i < 4; i++) {
        set_mover_positions(i & 1, i >> 1);
        ck_assert_double_eq_tol(floor_light(-200, 0).y, i == 3 ? 200 : 0, 1);
    }
}
END_TEST

START_TEST(panes_multiply_by_their_transmission_and_tint)
{
    MapText map = two_rooms("a=b", "wall");
    map_text_entity(&map, "light", "%s", EVEN_LAMP);
    two_rooms_fill(&map, "func_glass", "transmission=80;_color=1 0.5 0", -12, -10);
    two_rooms_fill(&map, "func_glass", "transmission=50", 0, 2);
    map_text_box(&map, point_make(2, -48, 0), point_make(4, 48, 96), "wall"); /* the same pane */
    map_text_box(&map, point_make(10, -48, 0), point_make(12, 48, 96), "wall");
    light_up(&map);
    ck_assert_double_lt(point_length(point_subtract(floor_light(-200, 0), point_make(40, 20, 0))),
                        1.5);
    set_mover_positions(0.5, 1);
    ck_assert_double_lt(point_length(point_subtract(floor_light(-200, 0), point_make(100, 50, 0))),
                        1.5);
    set_mover_positions(1, 0);
    ck_assert_double_eq(floor_light(-200, 0).x, 0);
    ck_assert_double_eq_tol(floor_light(100, 0).z, 200, 1);
}
END_TEST

/* The lift's top is in the floor at first. The lamp's light is 300 less its distance. */
START_TEST(a_mover_is_lit_where_it_stands)
{
    MapText map = two_rooms("a=b", "wall");
    map_text_entity(&map, "light", "origin=144 0 112;light=300;_anglescale=0");
    map_text_entity(&map, "func_door", "angle=-1;lip=-64");
    map_text_box(&map, point_make(96, -48, -24), point_make(192, 48, -8), "wall");
    light_up(&map);
    for (int eighths = 2; eighths <= 8; eighths++) {
        set_mover_positions(eighths / 8.0, 0);
        ck_assert_double_eq_tol(meter_read(&meter, point_make(144, 0, -8), UP).light.y,
                                300 - (120 - 10 * eighths), 2);
    }
    ck_assert_double_eq(floor_light(144, 0).y, 0);
    set_mover_positions(0.05, 0); /* hidden, so lit as at the first stop where it shows */
    ck_assert_double_eq_tol(meter_read(&meter, point_make(144, 0, -8), UP).light.y, 200, 2);
}
END_TEST

START_TEST(a_door_changes_only_the_surfaces_behind_it)
{
    MapText map = two_rooms("a=b", "wall");
    map_text_entity(&map, "light", "%s", EVEN_LAMP);
    two_rooms_fill(&map, "func_door", SLIDING, -4, 4);
    map_text_entity(&map, "func_door", "angle=90;lip=4");
    map_text_box(&map, point_make(150, -128, 40), point_make(182, -120, 72), "wall");
    light_up(&map);
    for (uint32_t i = 0; i < baked.level.gate_count; i++)
        ck_assert_uint_eq(baked.level.gates[i].mover, 0); /* the other is only a button */

    int changed = 0;
    for (uint32_t i = 0; i < baked.level.surface_count; i++) {
        const Surface *surface = &baked.level.surfaces[i];
        set_mover_positions(0, 0);
        uint32_t version = lightmaps_surface_version(meter.lightmaps, i);
        set_mover_positions(1, 0);
        if (lightmaps_surface_version(meter.lightmaps, i) == version)
            continue;
        changed++;
        ck_assert(surface->normal.z || surface->anchor.x < FIXED16(32));
    }
    ck_assert_int_gt(changed, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_loop_test(tests, a_shut_door_stops_all_light_and_a_half_open_one_some, 0,
                        LIGHT_COUNT * 2 * 4);
    tcase_add_test(tests, light_spreads_through_the_gap);
    tcase_add_test(tests, two_doors_on_one_path_must_both_be_open);
    tcase_add_test(tests, panes_multiply_by_their_transmission_and_tint);
    tcase_add_test(tests, a_mover_is_lit_where_it_stands);
    tcase_add_test(tests, a_door_changes_only_the_surfaces_behind_it);
}
