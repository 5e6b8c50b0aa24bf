/* Recordings, and the pages that typing goes to. */
#include <string.h>

#include "tests/support/playground.h"
#include "tests/support/suite.h"

static Playground *hall(void)
{
    MapText map = playground_hall();
    map_text_entity(&map, "func_door", "targetname=gate;angle=-1");
    map_text_box(&map, point_make(100, -50, 0), point_make(116, 50, 99), "wall");
    return playground_from_map(&map);
}

static void press(Viewer *viewer, uint32_t action)
{
    viewer_tick(viewer, &(kl_input){.held = action, .pressed = action});
}

/* W and the rest are held as they are typed, as on a real keyboard. */
static void type(Viewer *viewer, const char *text)
{
    for (; *text; text++)
        viewer_tick(viewer, &(kl_input){.held = KL_ACTION_FORWARD, .typed = {*text}});
}

START_TEST(the_console_takes_the_keys_while_it_is_open)
{
    Playground *playground = hall();
    press(playground->viewer, KL_ACTION_CONSOLE);
    ck_assert(viewer_is_typing(playground->viewer));
    type(playground->viewer, "door gate 2x\b5\n");
    ck_assert_double_eq_tol(playground_mover_position(playground, 0), 0.25, 1e-4);
    type(playground->viewer, (char[]){KL_TYPED_UP, KL_TYPED_BACKSPACE, '0', KL_TYPED_ENTER, 0});
    ck_assert_double_eq_tol(playground_mover_position(playground, 0), 0.2, 1e-4);
    assert_point(playground_eye(playground), 0, 0, 46, 0);
    press(playground->viewer, KL_ACTION_ESCAPE);
    ck_assert(!viewer_is_typing(playground->viewer) && !viewer_is_over(playground->viewer));
    press(playground->viewer, KL_ACTION_ESCAPE);
    ck_assert(viewer_is_over(playground->viewer));
    playground_free(playground);
}
END_TEST

static int32_t three(void *context)
{
    (void)context;
    return 3;
}

static const char *named(void *context, int32_t index)
{
    (void)context;
    return index == 0 ? "e1m1" : index == 1 ? "E1M2" : "e1m22";
}

START_TEST(a_level_is_chosen_by_name_or_from_the_list)
{
    Playground *playground = hall();
    viewer_attach(playground->viewer, &(ViewerTools){.level_list = {NULL, three, named}});
    ck_assert(!console_run(playground->viewer, "map e1m", &playground->output));
    ck_assert_int_eq(viewer_next_level(playground->viewer), NO_LEVEL);
    playground_do(playground, "%s", "map e1m2");
    ck_assert(viewer_is_over(playground->viewer) && viewer_next_level(playground->viewer) == 1);
    viewer_stay(playground->viewer, "");
    ck_assert(console_run(playground->viewer, "map e1m1; view wire", &playground->output));
    ck_assert_str_eq(playground->output.rest, " view wire");

    viewer_stay(playground->viewer, "");
    press(playground->viewer, KL_ACTION_LEVELS);
    type(playground->viewer, (char[]){KL_TYPED_UP, KL_TYPED_ENTER, 0});
    ck_assert_int_eq(viewer_next_level(playground->viewer), 2);
    playground_free(playground);
}
END_TEST

START_TEST(a_replay_ends_where_its_walk_did)
{
    static char text[1 << 18];
    uint64_t seed = _i;
    Playground *first = hall();
    Recorder recorder = recorder_begin(text, sizeof text, &first->viewing.level);
    viewer_attach(first->viewer, &(ViewerTools){.recorder = &recorder});
    for (int burst = 0; burst < 200; burst++) {
        uint32_t keys = random_next(&seed) & (2 * KL_ACTION_FLY - 1);
        for (int i = random_between(&seed, 0, 20); i >= 0; i--)
            viewer_tick(first->viewer,
                        &(kl_input){keys, i ? 0 : keys,
                                    .mouse_x = burst % 3 ? 0 : random_between(&seed, -90, 90)});
        if (burst % 50 == 7)
            playground_do(first, "goto 0 0 %d; hold jump 0.2", 50 + burst);
        if (burst % 50 == 31) {
            press(first->viewer, KL_ACTION_CONSOLE);
            type(first->viewer, "hold left 0.3\n");
            press(first->viewer, KL_ACTION_CONSOLE);
        }
    }
    recorder_flush(&recorder);
    ck_assert(!recorder.is_full);

    Playground *second = hall();
    Replay replay;
    ck_assert_ptr_null(replay_open(&replay, text_span(text), &second->viewing.level));
    viewer_attach(second->viewer, &(ViewerTools){.replay = &replay});
    while (viewer_replay_tick(second->viewer))
        continue;
    View walked = viewing_view(&first->viewing, FIXED16_ONE);
    View replayed = viewing_view(&second->viewing, FIXED16_ONE);
    ck_assert_mem_eq(&walked.pose, &replayed.pose, sizeof walked.pose);
    ck_assert_uint_eq(walked.milliseconds, replayed.milliseconds);
    ck_assert_int_eq(walked.mover_positions[0], replayed.mover_positions[0]);
    playground_free(first);
    playground_free(second);
}
END_TEST

START_TEST(a_bad_replay_is_refused_by_its_line)
{
    Playground *playground = hall();
    char text[4096];
    Recorder recorder = recorder_begin(text, sizeof text, &playground->viewing.level);
    text_write(&recorder.writer, "3 forward+run - 0 0 -\r\n\r\n> pose\n");
    Replay replay;
    ck_assert_ptr_null(replay_open(&replay, text_span(text), &playground->viewing.level));
    text_write(&recorder.writer, "3 forwards - 0 0 -\n");
    ck_assert_ptr_nonnull(replay_open(&replay, text_span(text), &playground->viewing.level));
    ck_assert_uint_eq(replay.line, 5);
    ck_assert_ptr_nonnull(strstr(
        replay_open(&replay, text_span("kinlamp replay 2 7 7\n"), &playground->viewing.level),
        "another level"));
    ck_assert_ptr_nonnull(
        strstr(replay_open(&replay, text_span(""), &playground->viewing.level), "not a replay"));
    playground_free(playground);
}
END_TEST

START_TEST(a_replay_knows_its_level_by_the_solids_or_by_the_source)
{
    static const struct {
        const char *heading;
        uint32_t source_hash;
        const char *cause;
        bool is_unverified;
    } CASES[] = {
        {"kinlamp replay 2 11 22", 22, NULL, false},
        {"kinlamp replay 2 11 99", 22, NULL, false}, /* the lamps were edited */
        {"kinlamp replay 2 99 22", 22, NULL, false}, /* the baker has changed */
        {"kinlamp replay 2 99 99", 22, "another level", false},
        {"kinlamp replay 2 99 0", 0, "another level", false}, /* both are files of version 1 */
        {"kinlamp replay 2 99 0", 22, NULL, true},            /* such a file has been baked again */
        {"kinlamp replay 1 11", 22, NULL, false},
        {"kinlamp replay 1 99", 22, NULL, true},
        {"kinlamp replay 1 99", 0, "another level", false},
        {"kinlamp replay 3 11 22", 22, "newer version", false},
        {"kinlamp replay 2", 22, "expected", false},
    };
    LevelHeader header = {.solids_hash = 11, .source_hash = CASES[_i].source_hash};
    Replay replay;
    const char *fault = replay_open(&replay, text_span(CASES[_i].heading),
                                    &(kl_level){.level = {.header = &header, .names = ""}});
    ck_assert_msg(CASES[_i].cause ? fault && strstr(fault, CASES[_i].cause) : !fault, "%s", fault);
    ck_assert_int_eq(replay.is_unverified, CASES[_i].is_unverified);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_console_takes_the_keys_while_it_is_open);
    tcase_add_test(tests, a_level_is_chosen_by_name_or_from_the_list);
    tcase_add_loop_test(tests, a_replay_ends_where_its_walk_did, 0, 4);
    tcase_add_test(tests, a_bad_replay_is_refused_by_its_line);
    tcase_add_loop_test(tests, a_replay_knows_its_level_by_the_solids_or_by_the_source, 0, 11);
}
