/* Going on to another level, or to a newer bake of the same one. */
#include "app/commands/level_runner.h"

#include <stdio.h>
#include <string.h>

#include "tests/support/playground.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static void stay(void *context)
{
    (void)context;
}

START_TEST(a_recording_is_saved_when_its_level_is_left)
{
    MapText map = playground_hall();
    Playground *playground = playground_from_map(&map);
    Scratch scratch = scratch_create();
    const Options options = {.record = scratch_path(&scratch, "walk.txt"),
                             .scripts = {{"hold forward 0.2"}, 1},
                             .threads = 1};
    const Levels levels = {.current = &playground->viewing.level, .move_on = stay};
    LevelRunner runner;
    ck_assert_int_eq(level_runner_begin(&runner, &options, &levels), STATUS_DONE);
    ck_assert_int_eq(_i ? level_runner_renew(&runner, &playground->viewing.level)
                        : level_runner_move_on(&runner),
                     STATUS_DONE);

    char text[256] = "";
    FILE *file = fopen(options.record, "r");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_gt(fread(text, 1, sizeof text - 1, file), 0);
    fclose(file);
    ck_assert_ptr_nonnull(strstr(text, "> hold forward 0.2\n"));
    ck_assert_int_eq(level_runner_end(&runner, STATUS_DONE), STATUS_DONE);
    scratch_remove(&scratch);
    playground_free(playground);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_recording_is_saved_when_its_level_is_left, 0, 2);
}
