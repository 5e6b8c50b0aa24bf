/* Which levels are sealed, and which leak. */
#include "tests/support/baked.h"
#include "tests/support/imported.h"
#include "tests/support/map_text.h"
#include "tests/support/suite.h"

static Baked baked;

/* A room of 256 units a side, about the origin, with walls 16 thick. */
static MapText begin_room(void)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "light=50");
    map_text_room(&map, point_make(-128, -128, -128), point_make(128, 128, 128), "wall");
    return map;
}

/* Consumes `map`. `warning` is the only warning expected, or NULL for none. */
static void assert_outcome(MapText *map, bool is_sealed, const char *warning)
{
    baked = baked_from_text(map->text);
    map_text_free(map);
    ck_assert_str_eq(baked.level.warnings_size ? baked.level.warnings : "", warning ? warning : "");
    ck_assert_uint_eq(baked.level.warnings_size, warning ? strlen(warning) + 1 : 0);
    ck_assert(baked.level.header->sealed == is_sealed);
}

static void finish(void)
{
    baked_free(&baked);
}

/* On each wall: its inner face, its outer face, an outer edge and an outer corner. */
START_TEST(a_lamp_on_a_wall_makes_no_leak)
{
    static const double DISTANCES[] = {128, 144, 144, 144};
    Point at = {0};
    for (int i = 0; i < int_max(_i / 6, 1); i++)
        at.axis[(_i + i) % 3] = DISTANCES[_i / 6] * (_i % 2 ? 1 : -1);
    MapText map = begin_room();
    map_text_entity(&map, "info_player_start", "origin=0 0 8");
    map_text_entity(&map, "light", "origin=%g %g %g", at.x, at.y, at.z);
    assert_outcome(&map, true, NULL);
    ck_assert_uint_eq(baked.level.cell_count, 1);
}
END_TEST

START_TEST(a_lamp_one_unit_outside_leaks)
{
    MapText map = begin_room();
    map_text_entity(&map, "info_player_start", "origin=0 0 8");
    map_text_entity(&map, "light", "origin=0 0 145");
    assert_outcome(&map, false, "test.map: the level leaks: there is a way out from 0 0 145");
}
END_TEST

/* Adds a second room, around X = 512, with a slit of one unit in its ceiling if asked. */
static void add_annex(MapText *map, int slit)
{
    map_text_box(map, point_make(432, -80, -80), point_make(592, 80, -64), "wall");
    map_text_box(map, point_make(432, -80, 64), point_make(500, 80, 80), "wall");
    map_text_box(map, point_make(500 + slit, -80, 64), point_make(592, 80, 80), "wall");
    for (int i = 0; i < 2; i++) {
        map_text_box(map, point_make(432 + 144 * i, -80, -64), point_make(448 + 144 * i, 80, 64),
                     "wall");
        map_text_box(map, point_make(448, -80 + 144 * i, -64), point_make(576, -64 + 144 * i, 64),
                     "wall");
    }
}

START_TEST(a_slit_leaks_though_the_start_is_in_a_sealed_room)
{
    MapText map = begin_room();
    add_annex(&map, 1);
    map_text_entity(&map, "info_player_start", "origin=0 0 8");
    map_text_entity(&map, "light", "origin=512 0 0");
    assert_outcome(&map, false, "test.map: the level leaks: there is a way out from 512 0 0");
}
END_TEST

START_TEST(a_room_with_only_a_lamp_on_its_wall_is_kept)
{
    static const char *const PLACES[] = {"512 0 64", "512 0 -64", "448 0 0", "576 0 0"};
    MapText map = begin_room();
    add_annex(&map, 0);
    map_text_entity(&map, "info_player_start", "origin=0 0 8");
    map_text_entity(&map, "light", "origin=%s", PLACES[_i]);
    assert_outcome(&map, true, NULL);
    ck_assert_int_ne(level_cell_at(&baked.level, vector_make(FIXED16(512), 0, 0)), NO_NODE);
}
END_TEST

/* The player arrives with the eye 27 + 22 units above the destination. */
START_TEST(a_teleporter_to_the_floor_of_a_slit_room_leaks)
{
    MapText map = begin_room();
    add_annex(&map, 1);
    map_text_entity(&map, "info_player_start", "origin=0 0 8");
    map_text_entity(&map, "info_teleport_destination", "origin=512 0 -64;targetname=there");
    map_text_entity(&map, "trigger_teleport", "target=there");
    map_text_box(&map, point_make(64, 64, -128), point_make(128, 128, 0), "trigger");
    assert_outcome(&map, false, "test.map: the level leaks: there is a way out from 512 0 -15");
}
END_TEST

/* With nothing else in it, the room cannot be told from the outside, so both are kept. */
START_TEST(a_start_in_a_wall_is_named_and_is_no_leak)
{
    MapText map = begin_room();
    map_text_entity(&map, "info_player_start", "origin=136 0 8");
    if (_i)
        map_text_entity(&map, "light", "origin=0 0 64");
    assert_outcome(&map, _i, "test.map: the start is inside a wall, at 136 0 30");
}
END_TEST

/* The start is buried, and the lamp is on the floor or the ceiling. */
START_TEST(a_slit_leaks_though_every_entity_touches_solid)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "light=50");
    add_annex(&map, 1);
    map_text_entity(&map, "info_player_start", "origin=584 0 8");
    map_text_entity(&map, "light", "origin=512 0 %d", _i ? 64 : -64);
    baked = baked_from_text(map.text);
    map_text_free(&map);
    assert_has(baked.level.warnings, _i ? "way out from 512 0 64" : "way out from 512 0 -64");
}
END_TEST

START_TEST(a_start_against_the_wall_of_a_slit_room_leaks)
{
    MapText map = begin_room();
    add_annex(&map, 1);
    map_text_entity(&map, "info_player_start", "origin=576 0 8");
    map_text_entity(&map, "light", "origin=0 0 64");
    assert_outcome(&map, false, "test.map: the level leaks: there is a way out from 576 0 30");
}
END_TEST

/* The walls are one unit thick and meet only at their edges, so the outside is as near as the room.
 * The lamp is on each wall, edge and corner. */
START_TEST(a_lamp_on_any_walls_is_moved_into_the_room)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", NULL);
    for (int i = 0; i < 6; i++) {
        Point low = point_make(-64, -64, -64), high = point_make(64, 64, 64);
        low.axis[i / 2] = i % 2 ? 64 : -65;
        high.axis[i / 2] = low.axis[i / 2] + 1;
        map_text_box(&map, low, high, "wall");
    }
    const int way[3] = {_i % 3 - 1, _i / 3 % 3 - 1, _i / 9 - 1};
    map_text_entity(&map, "info_player_start", "origin=0 0 8");
    map_text_entity(&map, "light", "origin=%d %d %d", 64 * way[0], 64 * way[1], 64 * way[2]);
    assert_outcome(&map, true, NULL);
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(baked.level.lamps[0].position.axis[i], FIXED16(62) * way[i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_loop_test(tests, a_lamp_on_a_wall_makes_no_leak, 0, 24);
    tcase_add_test(tests, a_lamp_one_unit_outside_leaks);
    tcase_add_test(tests, a_slit_leaks_though_the_start_is_in_a_sealed_room);
    tcase_add_loop_test(tests, a_room_with_only_a_lamp_on_its_wall_is_kept, 0, 4);
    tcase_add_test(tests, a_teleporter_to_the_floor_of_a_slit_room_leaks);
    tcase_add_loop_test(tests, a_start_in_a_wall_is_named_and_is_no_leak, 0, 2);
    tcase_add_loop_test(tests, a_slit_leaks_though_every_entity_touches_solid, 0, 2);
    tcase_add_test(tests, a_start_against_the_wall_of_a_slit_room_leaks);
    tcase_add_loop_test(tests, a_lamp_on_any_walls_is_moved_into_the_room, 0, 27);
}
