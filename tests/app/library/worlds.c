/* Bodies, events, lamps, movers and saved states, through kinlamp.h. */
#include "tests/app/library/workshop_fixture.h"

static kl_body body_at(kl_world *world, double x, double y, double z)
{
    kl_body body =
        kl_body_create(world, &(kl_body_def){.eye = &(kl_pose){.position = at(x, y, z)}});
    ck_assert_msg(body, "%s", kl_world_error(world));
    return body;
}

static kl_vector place_of(kl_world *world, kl_body body)
{
    kl_body_state state;
    assert_ok(kl_body_get(world, body, &state));
    return state.position;
}

/* The first body does `move`, and the second, if it is not 0, stands still. */
static void run(kl_world *world, int ticks, kl_body first, kl_move move, kl_body second)
{
    for (int i = 0; i < ticks; i++) {
        assert_ok(kl_body_move(world, first, &move));
        if (second)
            assert_ok(kl_body_move(world, second, NULL));
        assert_ok(kl_world_step(world));
    }
}

static kl_event next_event(kl_event_kind kind)
{
    kl_event event;
    while (kl_world_next_event(shop.world, &event))
        if (event.kind == kind)
            return event;
    ck_abort_msg("no event of kind %d", kind);
}

static kl_fixed brightness_of(kl_world *world, const char *name)
{
    kl_lamp_state lamp;
    assert_ok(kl_lamp_get(world, kl_lamp_find(world, KL_NONE, name), &lamp));
    return lamp.brightness;
}

static kl_fixed position_of(kl_world *world, const char *name)
{
    kl_mover_state mover;
    assert_ok(kl_mover_get(world, kl_mover_find(world, KL_NONE, name), &mover));
    return mover.position;
}

START_TEST(a_body_walks_at_its_speed_until_a_held_door_stops_it)
{
    kl_body body = body_at(shop.world, -200, 0, 46);
    const int32_t gate = kl_mover_find(shop.world, KL_NONE, "gate");
    assert_ok(kl_mover_set(shop.world, gate, 0, 0));
    const kl_move slowly = {KL_MOVE_FORWARD, .speed = KL_FIXED(50)};
    run(shop.world, 100, body, slowly, 0);
    const double start = kl_to_float(place_of(shop.world, body).x);
    run(shop.world, 100, body, slowly, 0);
    assert_at(place_of(shop.world, body), start + 50, 0, 46, 0.01);
    run(shop.world, 300, body, slowly, 0);
    assert_at(place_of(shop.world, body), -8 - 16, 0, 46, 0.01);
    assert_ok(kl_mover_open(shop.world, gate));
    run(shop.world, 200, body, slowly, 0);
    ck_assert_int_gt(place_of(shop.world, body).x, KL_FIXED(24));
}
END_TEST

START_TEST(an_opened_door_shuts_again_whatever_it_was_doing)
{
    const int32_t gate = kl_mover_find(shop.world, KL_NONE, "gate");
    assert_ok(kl_mover_set(shop.world, gate, KL_ONE, KL_FIXED(_i)));
    assert_ok(kl_mover_open(shop.world, gate));
    for (int tick = 0; tick < 10 * KL_TICKS_A_SECOND; tick++) {
        assert_ok(kl_world_step(shop.world));
        if (tick == 2 * KL_TICKS_A_SECOND)
            ck_assert_int_eq(position_of(shop.world, "gate"), KL_ONE);
    }
    ck_assert_int_eq(position_of(shop.world, "gate"), 0);
}
END_TEST

START_TEST(a_pane_is_not_opened_and_an_unknown_bit_is_refused)
{
    const int32_t pane = kl_mover_find(shop.world, KL_NONE, "pane");
    ck_assert_int_ne(pane, KL_NONE);
    ck_assert_int_eq(kl_mover_open(shop.world, pane), KL_ERROR_ARGUMENT);
    const kl_move move = {.buttons = 2 * KL_MOVE_USE};
    ck_assert_int_eq(kl_body_move(shop.world, body_at(shop.world, -200, 0, 46), &move),
                     KL_ERROR_ARGUMENT);
    kl_hit hit;
    ck_assert_int_eq(
        kl_trace_ray(shop.world, at(0, 0, 0), at(1, 0, 0), 2 * KL_RAY_SKIP_TRANSLUCENT, &hit),
        KL_ERROR_ARGUMENT);
}
END_TEST

START_TEST(a_trigger_acts_on_the_body_that_set_it_off)
{
    kl_body idle = body_at(shop.world, -128, 0, 46), other = body_at(shop.world, -200, -100, 46);
    run(shop.world, 1, idle, (kl_move){0}, other);
    ck_assert_uint_eq(next_event(KL_EVENT_TELEPORT).body, other);
    assert_at(place_of(shop.world, idle), -128, 0, 46, 0.01);
    ck_assert_int_eq(place_of(shop.world, other).x, KL_FIXED(60));
    ck_assert_int_eq(kl_body_eye(shop.world, other, 0).yaw, KL_FIXED(90));

    assert_ok(kl_body_place(shop.world, other, (kl_pose){.position = at(240, 100, 46)}));
    run(shop.world, 1, idle, (kl_move){0}, other);
    const kl_event exit = next_event(KL_EVENT_EXIT);
    ck_assert(exit.body == other && strcmp(exit.text, "next") == 0);
}
END_TEST

START_TEST(the_world_runs_its_own_commands_and_reports_the_others)
{
    kl_body body = body_at(shop.world, -200, 100, 46);
    assert_ok(kl_body_set(shop.world, body, KL_BODY_PASSIVE, _i));
    run(shop.world, 1, body, (kl_move){0}, 0);
    char said[128] = "";
    int triggers = 0;
    for (kl_event event; kl_world_next_event(shop.world, &event);) {
        ck_assert_uint_eq(event.body, body);
        triggers += event.kind == KL_EVENT_TRIGGER && event.trigger != KL_NONE;
        snprintf(said + strlen(said), sizeof said - strlen(said), "%s", event.text);
    }
    ck_assert_int_gt(triggers, 0);
    const char *expected = "Hello"
                           "view wire; lamp west 25; lamp 7; lamp west 50"
                           "lamp 7; lamp west 50";
    ck_assert_str_eq(said, expected + (_i ? strlen("Hello") : 0));
    ck_assert_int_eq(brightness_of(shop.world, "west"), KL_ONE / 4);
    run(shop.world, 1, body, (kl_move){0}, 0);
    ck_assert(!kl_world_next_event(shop.world, &(kl_event){0}));
}
END_TEST

/* The lift rises by 40. The tall body's head is 20 below the ceiling. */
START_TEST(a_lift_carries_all_its_riders_and_stops_for_any)
{
    const kl_shape tall = {at(8, 8, 46), .step = KL_FIXED(18)};
    kl_body first = body_at(shop.world, 210, 20, 54);
    kl_body second =
        _i ? kl_body_create(shop.world, &(kl_body_def){&(kl_pose){at(250, -20, 54), 0, 0}, &tall})
           : body_at(shop.world, 250, -20, 54);
    assert_ok(kl_mover_set(shop.world, kl_mover_find(shop.world, KL_NONE, "lift"), KL_ONE, KL_ONE));
    run(shop.world, 150, first, (kl_move){0}, second);
    const double rise = _i ? 20 : 40;
    assert_at(place_of(shop.world, first), 210, 20, 54 + rise, 0.5);
    assert_at(place_of(shop.world, second), 250, -20, 54 + rise, 0.5);
}
END_TEST

START_TEST(a_body_is_steered_through_a_door)
{
    kl_body body = body_at(shop.world, -128, 0, 46);
    kl_goal goal = {{at(100, 0, 60), KL_FIXED(45), 0}, .speed = KL_FIXED(100)};
    assert_ok(kl_body_head_for(shop.world, body, &goal));
    assert_at(goal.eye.position, 100, 0, 46, 0.01);
    kl_progress progress = KL_GOING;
    for (int i = 0; i < 1000 && progress == KL_GOING; i++) {
        assert_ok(kl_body_steer(shop.world, body, &progress));
        kl_world_step(shop.world);
    }
    ck_assert_int_eq(progress, KL_ARRIVED);
    assert_at(place_of(shop.world, body), 100, 0, 46, 0.1);
    ck_assert_int_eq(kl_body_eye(shop.world, body, KL_ONE).yaw, KL_FIXED(45));
}
END_TEST

START_TEST(an_id_goes_stale_when_its_slot_is_reused)
{
    kl_world *world = kl_world_create(shop.level, &(kl_world_def){.body_limit = 1}, NULL);
    kl_body first = kl_body_create(world, NULL);
    ck_assert_uint_eq(kl_body_create(world, NULL), 0);
    ck_assert_ptr_nonnull(strstr(kl_world_error(world), "body_limit"));
    assert_ok(kl_body_destroy(world, first));
    kl_body second = kl_body_create(world, NULL);
    ck_assert(second && second != first);
    ck_assert_int_eq(kl_body_move(world, first, NULL), KL_ERROR_STALE_ID);
    assert_ok(kl_body_move(world, second, NULL));
    kl_world_destroy(world);
}
END_TEST

START_TEST(a_lamp_keeps_the_colour_that_it_is_given)
{
    const int32_t west = kl_lamp_find(shop.world, KL_NONE, "west");
    ck_assert_int_eq(kl_lamp_find(shop.world, west, "west"), KL_NONE);
    for (uint32_t level = 0; level < 256; level++) {
        const uint32_t colour = level << 16 | (255 - level) << 8 | level / 2;
        kl_lamp_state lamp;
        assert_ok(kl_lamp_set_colour(shop.world, west, colour));
        assert_ok(kl_lamp_get(shop.world, west, &lamp));
        ck_assert_uint_eq(lamp.colour, colour);
    }
}
END_TEST

static void *save(kl_world *world)
{
    void *bytes = malloc(kl_world_save_size(world));
    assert_ok(kl_world_save(world, bytes, kl_world_save_size(world)));
    return bytes;
}

START_TEST(a_restored_world_goes_on_as_the_saved_one_did)
{
    const size_t size = kl_world_save_size(shop.world);
    const kl_move wander = {KL_MOVE_FORWARD | KL_MOVE_JUMP, .turn = KL_ONE / 2};
    kl_body body = body_at(shop.world, -200, 100, 46);
    assert_ok(kl_world_command(shop.world, "door gate 100 3; day 20; fog 0.1; gravity 400"));
    run(shop.world, 70, body, wander, 0);
    uint8_t *saved = save(shop.world);
    run(shop.world, 400, body, wander, 0);

    kl_world *other = kl_world_create(shop.level, NULL, NULL);
    saved[size / 2] ^= 1;
    ck_assert_int_eq(kl_world_restore(other, saved, size, KL_RESTORE_ALL), KL_ERROR_DATA);
    saved[size / 2] ^= 1;
    assert_ok(kl_world_restore(other, saved, size, KL_RESTORE_ALL));
    ck_assert_uint_eq(kl_world_ticks(other), 70);
    run(other, 400, body, wander, 0);
    const kl_view views[2] = {
        kl_world_view(other, kl_body_eye(other, body, KL_ONE), KL_ONE),
        kl_world_view(shop.world, kl_body_eye(shop.world, body, KL_ONE), KL_ONE)};
    ck_assert_mem_eq(&views[0], &views[1], sizeof *views);
    ck_assert_int_eq(kl_sun_time(other), kl_sun_time(shop.world));
    ck_assert_int_eq(position_of(other, "gate"), KL_ONE);

    const kl_vector place = place_of(other, body);
    assert_ok(kl_world_restore(other, saved, size, KL_RESTORE_KEEP_BODIES));
    ck_assert(place_of(other, body).x == place.x && kl_world_ticks(other) == 470);
    ck_assert_int_lt(position_of(other, "gate"), KL_ONE / 2);
    kl_world_destroy(other);
    free(saved);
}
END_TEST

START_TEST(what_was_edited_since_a_save_starts_afresh)
{
    kl_body body = body_at(shop.world, -100, 50, 46);
    assert_ok(kl_world_command(shop.world, "door gate 50; lamp all 200"));
    void *saved = save(shop.world);
    Workshop edited = _i ? workshop_open("light=300;_color=1 0 0", GATE_KEYS)
                         : workshop_open("light=300", "angle=90;targetname=gate");
    assert_ok(
        kl_world_restore(edited.world, saved, kl_world_save_size(shop.world), KL_RESTORE_ALL));
    assert_at(place_of(edited.world, body), -100, 50, 46, 0);
    ck_assert_int_eq(brightness_of(edited.world, "east"), 2 * KL_ONE);
    ck_assert_int_eq(brightness_of(edited.world, "west"), _i ? KL_ONE : 2 * KL_ONE);
    ck_assert_int_eq(position_of(edited.world, "gate"), _i ? KL_ONE / 2 : 0);
    workshop_close(&edited);
    free(saved);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_shop, close_shop);
    tcase_add_test(tests, a_body_walks_at_its_speed_until_a_held_door_stops_it);
    tcase_add_loop_test(tests, an_opened_door_shuts_again_whatever_it_was_doing, 0, 2);
    tcase_add_test(tests, a_pane_is_not_opened_and_an_unknown_bit_is_refused);
    tcase_add_test(tests, a_trigger_acts_on_the_body_that_set_it_off);
    tcase_add_loop_test(tests, the_world_runs_its_own_commands_and_reports_the_others, 0, 2);
    tcase_add_loop_test(tests, a_lift_carries_all_its_riders_and_stops_for_any, 0, 2);
    tcase_add_test(tests, a_body_is_steered_through_a_door);
    tcase_add_test(tests, an_id_goes_stale_when_its_slot_is_reused);
    tcase_add_test(tests, a_lamp_keeps_the_colour_that_it_is_given);
    tcase_add_test(tests, a_restored_world_goes_on_as_the_saved_one_did);
    tcase_add_loop_test(tests, what_was_edited_since_a_save_starts_afresh, 0, 2);
}
