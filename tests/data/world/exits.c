/* Real levels, walked from the start to the exit. It runs in its own folder. */
#include "tests/support/baked.h"
#include "tests/support/route.h"
#include "tests/support/suite.h"

static const struct {
    const char *level, *route, *next;
} WALKS[] = {
    {"levels/librequake/lq1/maps/src/e0/lq_e0m1.map", "data/world/routes/lq_e0m1.txt", "lq_e0m2"},
    {"levels/librequake/lq1/pak0.pak", "data/world/routes/lq_e0m1.txt", "lq_e0m2"},
    {"levels/librequake/lq1/maps/src/e1/lq_e1m1.map", "data/world/routes/lq_e1m1.txt", "lq_e1m2"},
    {"levels/librequake/lq1/maps/src/e1/lq_e1m7.map", "data/world/routes/lq_e1m7.txt", "start"},
    {"levels/librequake/lq1/maps/src/e1/lq_e1m8.map", "data/world/routes/lq_e1m8.txt", "lq_e1m5"},
    {"levels/librequake/lq1/maps/src/e3/lq_e3m4.map", "data/world/routes/lq_e3m4.txt", "lq_e3m5"},
    {"levels/librequake/lq1/maps/lq_e3m4_bsp2.bsp", "data/world/routes/lq_e3m4.txt", "lq_e3m5"},
};

START_TEST(a_recorded_walk_reaches_the_exit)
{
    Playground *playground = playground_from_scene(scene_from_file(test_data(WALKS[_i].level)));
    route_follow(playground, WALKS[_i].route, WALKS[_i].next);
    playground_free(playground);
}
END_TEST

void add_tests(TCase *tests)
{
    test_data(WALKS[0].level);
    tcase_add_loop_test(tests, a_recorded_walk_reaches_the_exit, 0, sizeof WALKS / sizeof *WALKS);
}
