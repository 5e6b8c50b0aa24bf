/* The baker warns of a level that has more than the player can handle at once. Each test bakes one
 * that just fits, in its first round, and then one that just does not. */
#include "data/level/capacities.h"

#include <string.h>

#include "data/bake/bake.h"
#include "tests/support/baked.h"
#include "tests/support/map_text.h"
#include "tests/support/suite.h"

static MapText map;

static void begin(void)
{
    map = (MapText){0};
    map_text_entity(&map, "worldspawn", NULL);
    map_text_room(&map, point_make(-256, -256, 0), point_make(256, 256, 128), "wall");
    map_text_entity(&map, "info_player_start", "origin=0 0 24");
    map_text_entity(&map, "light", "origin=0 0 100");
}

/* The bake gives one warning, which holds `words`; or none, if that is NULL. */
static void assert_warning(const char *words)
{
    Scene scene = scene_from_text(map.text);
    Warnings warnings = {0};
    Draft draft = draft_create();
    ck_assert(bake_level(&draft, &scene, &(Report){.warnings = &warnings}));
    const int count = (int)shlen(warnings.kept);
    const char *first = count ? warnings.kept->key : "no warning";
    ck_assert_msg(count == (words != NULL) && (!words || strstr(first, words)), "%s", first);
    warnings_free(&warnings);
    draft_free(&draft);
    scene_free(&scene);
    map_text_free(&map);
}

static void add_travelling_lamps(int count)
{
    map_text_entity(&map, "path_corner", "origin=0 0 64;targetname=a;target=b");
    map_text_entity(&map, "path_corner", "origin=64 0 64;targetname=b;target=a");
    for (int i = 0; i < count; i++)
        map_text_entity(&map, "light_moving", "origin=0 0 64;target=a");
}

START_TEST(travelling_lamps_leave_room_for_the_hand_lamp)
{
    add_travelling_lamps(DYNAMIC_LAMP_LIMIT - 1 + _i);
    assert_warning(_i ? "there are 32 travelling lamps" : NULL);
}
END_TEST

START_TEST(only_so_many_brushes_shade_a_travelling_lamp)
{
    add_travelling_lamps(1);
    map_text_entity(&map, "func_door", "angle=-1");
    for (int i = 0; i < OCCLUDER_LIMIT + _i; i++)
        map_text_box(&map, point_make(128, 8 * i, 0), point_make(132, 8 * i + 4, 64), "wall");
    assert_warning(_i ? "more than 24 brushes" : NULL);
}
END_TEST

START_TEST(only_so_many_flares_show)
{
    for (int i = 0; i < FLARE_LIMIT + _i; i++)
        map_text_entity(&map, "light", "origin=%d 0 64;_flare=50", 8 * i);
    assert_warning(_i ? "17 lamps with a _flare" : NULL);
}
END_TEST

static void add_zone(const char *keys, const char *message)
{
    map_text_entity(&map, "trigger_multiple", "%s;message=%s", keys, message);
    map_text_box(&map, point_make(64, 32, 0), point_make(128, 128, 64), "trigger");
}

START_TEST(a_message_has_a_length)
{
    char message[MESSAGE_LENGTH_LIMIT + 2] = {0};
    memset(message, 'a', MESSAGE_LENGTH_LIMIT + _i);
    add_zone("wait=1", message);
    assert_warning(_i ? "has 160 characters" : NULL);
}
END_TEST

START_TEST(a_message_has_a_height)
{
    add_zone("wait=1", &"1\\n2\\n3\\n4\\n5\\n6\\n7"[_i ? 0 : 3]);
    assert_warning(_i ? "\"1...\" takes 7 lines" : NULL);
}
END_TEST

START_TEST(only_so_many_firings_wait)
{
    add_zone(_i ? "wait=0.25;delay=20" : "wait=0.25;delay=15", "Hello");
    assert_warning(_i ? "at 64 32 0 can fire 80 times" : NULL);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, begin, NULL);
    tcase_add_loop_test(tests, travelling_lamps_leave_room_for_the_hand_lamp, 0, 2);
    tcase_add_loop_test(tests, only_so_many_brushes_shade_a_travelling_lamp, 0, 2);
    tcase_add_loop_test(tests, only_so_many_flares_show, 0, 2);
    tcase_add_loop_test(tests, a_message_has_a_length, 0, 2);
    tcase_add_loop_test(tests, a_message_has_a_height, 0, 2);
    tcase_add_loop_test(tests, only_so_many_firings_wait, 0, 2);
}
