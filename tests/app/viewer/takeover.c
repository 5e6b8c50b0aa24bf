/* A viewer that goes on in a newer bake of its level. */
#include "tests/support/playground.h"
#include "tests/support/suite.h"

/* The door takes a second to rise. */
static Playground *bake(const char *door_keys, bool has_pillar)
{
    MapText map = playground_hall();
    if (has_pillar)
        map_text_box(&map, point_make(90, -10, 0), point_make(110, 10, 512), "wall");
    map_text_entity(&map, "func_door", "angle=-1;%s", door_keys);
    map_text_box(&map, point_make(150, -64, 0), point_make(166, 64, 108), "wall");
    map_text_entity(&map, "info_tour", "targetname=a;target=b;origin=0 500 24");
    map_text_entity(&map, "info_tour", "targetname=b;target=a;origin=900 500 24;message=There");
    return playground_from_map(&map);
}

static Playground *go_on(Playground *old, Playground *newer)
{
    viewer_take_over(newer->viewer, old->viewer);
    playground_free(old);
    return newer;
}

START_TEST(the_walk_goes_on_as_if_nothing_had_happened)
{
    const char *before = _i ? "tour on; wait 3" : "sun 9:00; day 99; view wire; hold forward 0.9";
    Playground *plain = bake("", false), *playground = bake("", false);
    playground_do(plain, "%s", before);
    playground_do(playground, "%s", before);
    playground = go_on(playground, bake("", false));
    for (int i = 0; i < 60; i++) {
        playground_do(plain, "wait 0.1; pose");
        playground_do(playground, "wait 0.1; pose");
        ck_assert_str_eq(playground->printed, plain->printed);
        ck_assert_double_eq(playground_mover_position(playground, 0),
                            playground_mover_position(plain, 0));
    }
    ck_assert_int_eq(kl_sun_time(playground->viewer->world), kl_sun_time(plain->viewer->world));
    ck_assert_int_eq(playground->viewer->shown.mode, plain->viewer->shown.mode);
    playground_free(playground);
    playground_free(plain);
}
END_TEST

START_TEST(a_changed_door_starts_afresh)
{
    Playground *playground = bake("", false);
    playground_do(playground, "door all 50");
    playground = go_on(playground, bake("lip=20", false));
    ck_assert_double_eq(playground_mover_position(playground, 0), 0);
    playground_free(playground);
}
END_TEST

START_TEST(a_new_wall_pushes_the_player_aside)
{
    Playground *playground = bake("", false);
    playground_do(playground, "goto 100 5 46");
    playground = go_on(playground, bake("", true));
    playground_do(playground, "wait 0.01");
    assert_point(playground_eye(playground), 100, 26, 46, 0.1);
    playground_free(playground);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_walk_goes_on_as_if_nothing_had_happened, 0, 2);
    tcase_add_test(tests, a_changed_door_starts_afresh);
    tcase_add_test(tests, a_new_wall_pushes_the_player_aside);
}
