/* Triggers and actions that are put straight into a scene. Its one mover can rise by 100. */
#include "data/world/triggers.h"
#include "data/level/level_check.h"
#include "tests/support/baked.h"
#include "tests/support/playground.h"
#include "tests/support/suite.h"

static Playground *playground;
static Scene scene;

#define assert_open(portion) \
    ck_assert_double_eq_tol(playground_mover_position(playground, 0), portion, 0.011)
#define play(...) playground_do(playground, __VA_ARGS__)

static const SceneTriggerAction RISE = {TRIGGER_MOVE, .goal = 1, .speed = 100, .wait = -1};
static const SceneTriggerAction TOGGLE = {TRIGGER_TOGGLE, .goal = 1, .speed = 10000};

static void begin(void)
{
    MapText map = playground_hall();
    map_text_box(&map, point_make(-300, -64, 0), point_make(-200, 64, 24), "wall");
    map_text_entity(&map, "func_wall", NULL);
    map_text_box(&map, point_make(800, 800, 0), point_make(900, 900, 8), "wall");
    map_text_entity(&map, "info_player_start", "origin=0 0 24");
    scene = scene_from_text(map.text);
    map_text_free(&map);
    scene.movers->kind = MOVER_SLIDING;
    scene.movers->travel.z = 100;
}

static void finish(void)
{
    playground_free(playground);
}

static SceneTrigger *add_trigger(unsigned conditions, Linear *volume, SceneTriggerAction action)
{
    SceneTrigger trigger = {conditions, NO_MOVER, .volume = volume};
    arrput(trigger.actions, action);
    arrput(scene.triggers, trigger);
    return &arrlast(scene.triggers);
}

/* A trigger line that meets the X axis at 200, and whose bounds hold the start. */
static Linear *slanted_line(void)
{
    return volume_of_line(point_make(300, -100, 0), point_make(-100, 300, 100));
}

START_TEST(a_slanted_line_is_touched_by_the_corner_of_the_body)
{
    add_trigger(CONDITION_TOUCH, slanted_line(), RISE);
    playground = playground_from_scene(scene);
    play("goto 166 0 46; wait 1");
    assert_open(0);
    play("goto 168 0 46; wait 1");
    assert_open(1);
}
END_TEST

START_TEST(a_line_is_crossed_once_at_any_speed_and_only_from_its_front)
{
    add_trigger(CONDITION_CROSS, slanted_line(), TOGGLE)->facing = point_make(1, 1, 0);
    playground = playground_from_scene(scene);
    play("goto 198 0 46; wait 1; goto 300 0 46; hold back 1; wait 1");
    assert_open(0);
    if (_i)
        play("goto 0 0 46; hold forward+run 1");
    else
        play("goto 198 0 46; hold forward 0.03; wait 1");
    assert_open(1);
}
END_TEST

START_TEST(a_trigger_that_is_always_waiting_crowds_out_no_other)
{
    add_trigger(CONDITION_TOUCH, slanted_line(), (SceneTriggerAction){.kind = TRIGGER_CLIMB})
        ->delay = 100;
    add_trigger(CONDITION_START, NULL, (SceneTriggerAction){TRIGGER_FIRE, .subject = 2})->delay = 5;
    add_trigger(0, NULL, RISE)->delay = 1;
    playground = playground_from_scene(scene);
    play("goto 200 0 46; wait 6.5");
    assert_open(0.5);
}
END_TEST

START_TEST(a_trigger_that_fires_itself_goes_on_while_the_list_is_full)
{
    add_trigger(CONDITION_TOUCH, slanted_line(), (SceneTriggerAction){.kind = TRIGGER_CLIMB})
        ->delay = 100;
    SceneTrigger *clock = add_trigger(CONDITION_START, NULL, TOGGLE);
    clock->delay = 1;
    arrput(clock->actions, ((SceneTriggerAction){TRIGGER_FIRE, .subject = 1}));
    playground = playground_from_scene(scene);
    play("goto 200 0 46; wait 0.5");
    for (int second = 1; second < 9; second++) {
        play("wait 1");
        assert_open(second % 2);
    }
}
END_TEST

/* The clock is put forward by 248 days, to half a second before it is set back. */
START_TEST(delays_and_rests_hold_on_a_machine_that_has_run_for_months)
{
    add_trigger(CONDITION_START, NULL, TOGGLE);
    SceneTrigger *line = add_trigger(CONDITION_TOUCH, slanted_line(), TOGGLE);
    line->delay = 1;
    line->rest = _i ? 2 : -1;
    playground = playground_from_scene(scene);
    play("wait 1");
    viewer_world(playground->viewer)->block.state->queue.tick = TRIGGER_TICK_LIMIT - 50;
    play("goto 200 0 46; wait 0.9");
    ck_assert_uint_lt(viewer_world(playground->viewer)->block.state->queue.tick,
                      TRIGGER_TICK_LIMIT);
    assert_open(1);
    play("wait 0.2");
    assert_open(0);
    play("wait 1.8");
    assert_open(0);
    play("wait 0.2");
    assert_open(_i);
}
END_TEST

START_TEST(a_line_in_the_face_of_a_wall_is_used)
{
    add_trigger(CONDITION_USE, volume_of_line(point_make(1024, -32, 0), point_make(1024, 32, 99)),
                RISE);
    playground = playground_from_scene(scene);
    play("goto 850 0 46; hold use 1; goto 1000 50 46; hold use 1; goto 1008 0 46; wait 1");
    assert_open(0);
    play("goto 900 0 46; hold use 1");
    assert_open(1);
}
END_TEST

START_TEST(a_mover_goes_part_of_the_way_waits_and_comes_back)
{
    scene.movers->start = 0.5;
    add_trigger(
        CONDITION_START, NULL,
        (SceneTriggerAction){TRIGGER_MOVE, .goal = 0.25, .back = 0.75, .speed = 25, .wait = 2});
    playground = playground_from_scene(scene);
    const double wanted[] = {0.5, 0.25, 0.25, 0.25, 0.5, 0.75, 0.75};
    for (int second = 0; second < 7; second++) {
        assert_open(wanted[second]);
        play("wait 1");
    }
}
END_TEST

START_TEST(a_mover_shuttles_until_it_is_stopped)
{
    add_trigger(CONDITION_START, NULL,
                (SceneTriggerAction){TRIGGER_SHUTTLE, .goal = 1, .speed = 100, .wait = 1});
    add_trigger(CONDITION_START, NULL, (SceneTriggerAction){.kind = TRIGGER_STOP})->delay = 8.5;
    playground = playground_from_scene(scene);
    for (int second = 0; second < 12; second++) {
        assert_open(second > 8 ? 0.5 : (second + 1) / 2 % 2);
        play("wait 1");
    }
}
END_TEST

START_TEST(a_mover_that_will_not_return_waits_for_the_player_to_leave)
{
    scene.movers->start = 1;
    add_trigger(CONDITION_START, NULL,
                (SceneTriggerAction){TRIGGER_MOVE, .speed = 100, .wait = -1});
    playground = playground_from_scene(scene);
    play("goto 850 850 46; wait 3");
    assert_open(0.565);
    play("goto 0 0 46; wait 1");
    assert_open(0);
}
END_TEST

START_TEST(the_body_has_the_size_that_the_scene_gives)
{
    scene.body = (SceneBodyShape){.width = 20, .height = 56, .eye = 41, .step = 24};
    playground = playground_from_scene(scene);
    play("wait 1; hold back 1.25; wait 1");
    assert_point(playground_eye(playground), -250, 0, 24 + 41, 0.1);
    play("hold back 9");
    assert_point(playground_eye(playground), -1014, 0, 41, 0);
}
END_TEST

static Point random_point(uint64_t *seed)
{
    Point point;
    for (int i = 0; i < 3; i++)
        point.axis[i] = random_between(seed, -500, 500);
    return point;
}

/* Corners may be given twice. */
static void add_random_path(uint64_t *seed)
{
    for (int i = random_between(seed, 1, 9); i > 0; i--) {
        arrput(scene.movers->path_points, ((ScenePathPoint){scene.movers->travel, i % 3 * 0.1}));
        if (random_between(seed, 0, 3))
            scene.movers->travel = random_point(seed);
    }
}

START_TEST(the_level_and_the_scene_agree_on_a_path)
{
    uint64_t seed = _i;
    add_random_path(&seed);
    playground = playground_from_scene(scene);
    const Level *level = &playground->level;
    Box range = box_grow(mover_range(level, level->movers), vector_make(1, 1, 1));
    for (Fixed16 position = 0; position <= FIXED16_ONE; position += FIXED16_ONE / 256) {
        Vector offset = mover_offset(level, level->movers, position);
        Point wanted = scene_mover_offset(scene.movers, real_of_fixed(position));
        assert_point(point_of_vector(offset), wanted.x, wanted.y, wanted.z, 0.1);
        Box box = box_move(level->movers->bounds, offset);
        ck_assert(box_overlaps(&range, &(Box){box.low, box.low}) &&
                  box_overlaps(&range, &(Box){box.high, box.high}));
    }
}
END_TEST

static const char *check(void)
{
    const char *fault = solids_check(&playground->level);
    return fault ? fault : triggers_check(&playground->level);
}

#define assert_refused_with(field, value) \
    do {                                  \
        __typeof__(field) kept = (field); \
        (field) = (value);                \
        ck_assert_ptr_nonnull(check());   \
        (field) = kept;                   \
    } while (0)

static void enter_with_every_action(uint64_t *seed)
{
    add_random_path(seed);
    for (int kind = 0; kind < TRIGGER_ACTION_KINDS; kind++)
        add_trigger(CONDITION_TOUCH | CONDITION_CROSS | CONDITION_AIM,
                    volume_of_line(random_point(seed), random_point(seed)),
                    (SceneTriggerAction){kind, .goal = 1, .speed = 500, .vector = {{0, 0, 100}}});
    playground = playground_from_scene(scene);
    ck_assert_pstr_eq(check(), NULL);
}

START_TEST(damaged_tables_are_refused)
{
    enter_with_every_action(&(uint64_t){1});
    Draft *draft = &playground->draft;
    assert_refused_with(draft->header->body_shape.half_size.x, 0);
    assert_refused_with(draft->path_points[0].position, FIXED16_ONE + 1);
    assert_refused_with(draft->path_points[0].offset.x, INT32_MAX);
    assert_refused_with(draft->triggers[0].mover, 1);
    assert_refused_with(draft->triggers[0].facing.x, INT32_MAX);
    assert_refused_with(draft->triggers[0].delay, -1);
    assert_refused_with(draft->triggers[0].volume.collision_mesh, 1);
    assert_refused_with(draft->triggers[1].volume.first_plane, UINT32_MAX);
    assert_refused_with(draft->triggers[1].first_action, 0);
    assert_refused_with(draft->actions[0].kind, TRIGGER_ACTION_KINDS);
    assert_refused_with(draft->actions[TRIGGER_MOVE].subject, 1);
    assert_refused_with(draft->actions[TRIGGER_MOVE].goal, -1);
    assert_refused_with(draft->actions[TRIGGER_MOVE].speed, 0);
    assert_refused_with(draft->actions[TRIGGER_FIRE].subject, TRIGGER_ACTION_KINDS);
    assert_refused_with(draft->actions[TRIGGER_SAY].subject, COUNT(draft->names));
    assert_refused_with(draft->actions[TRIGGER_TELEPORT].vector.z, INT32_MIN);
    assert_refused_with(draft->actions[TRIGGER_PUSH].vector.z, FIXED16(PUSH_LIMIT) + 1);
}
END_TEST

/* Sets a word of a table to a value that is likely to cause trouble. Keeps it if the checks do. */
static bool damage(uint64_t *seed, void *table, size_t size)
{
    static const int32_t values[] = {
        0, 1, 3, -1, 31, FIXED16_ONE, INT32_MAX, INT32_MIN, FIXED16(4000), FIXED16(-15000)};
    int32_t *word = (int32_t *)table + random_between(seed, 0, size / sizeof *word - 1),
            kept = *word;
    *word = values[random_between(seed, 0, sizeof values / sizeof *values - 1)];
    if (!check())
        return true;
    *word = kept;
    return false;
}

/* The sanitizers catch any overflow or stray access on the way. */
START_TEST(damaged_tables_that_are_accepted_can_be_played)
{
    uint64_t seed = _i;
    enter_with_every_action(&seed);
    Draft *draft = &playground->draft;
    int accepted = 0;
    for (int round = 0; round < 200; round++) {
        accepted += damage(&seed, draft->triggers, COUNT(draft->triggers) * sizeof(Trigger));
        accepted += damage(&seed, draft->actions, COUNT(draft->actions) * sizeof(TriggerAction));
        accepted +=
            damage(&seed, draft->path_points, COUNT(draft->path_points) * sizeof(PathPoint));
        accepted += damage(&seed, &draft->header->body_shape, sizeof(BodyShape));
        playground_restart(playground);
        play("hold forward+use+run 1; hold turn-left+forward+use 1");
        View view = viewing_view(&playground->viewing, FIXED16_ONE);
        ck_assert(check_position(view.pose.position) && view.mover_positions[0] >= 0 &&
                  view.mover_positions[0] <= FIXED16_ONE);
    }
    ck_assert_int_gt(accepted, 100);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, begin, finish);
    tcase_add_test(tests, a_slanted_line_is_touched_by_the_corner_of_the_body);
    tcase_add_loop_test(tests, a_line_is_crossed_once_at_any_speed_and_only_from_its_front, 0, 2);
    tcase_add_test(tests, a_trigger_that_is_always_waiting_crowds_out_no_other);
    tcase_add_test(tests, a_trigger_that_fires_itself_goes_on_while_the_list_is_full);
    tcase_add_loop_test(tests, delays_and_rests_hold_on_a_machine_that_has_run_for_months, 0, 2);
    tcase_add_test(tests, a_line_in_the_face_of_a_wall_is_used);
    tcase_add_test(tests, a_mover_goes_part_of_the_way_waits_and_comes_back);
    tcase_add_test(tests, a_mover_shuttles_until_it_is_stopped);
    tcase_add_test(tests, a_mover_that_will_not_return_waits_for_the_player_to_leave);
    tcase_add_test(tests, the_body_has_the_size_that_the_scene_gives);
    tcase_add_loop_test(tests, the_level_and_the_scene_agree_on_a_path, 0, 8);
    tcase_add_test(tests, damaged_tables_are_refused);
    tcase_add_loop_test(tests, damaged_tables_that_are_accepted_can_be_played, 0, 4);
}
