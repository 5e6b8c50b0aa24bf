/* A machine that is left running reaches the end of every counter. */
#include "data/base/stamp.h"
#include "render/effects/translucency.h"
#include "tests/render/busy_rooms.h"
#include "tests/render/fresh_frames.h"

static const RendererOptions SIZE = {.width = 32, .height = 20};
static const Fixed16 AJAR[MOVER_COUNT] = {FIXED16(0.6), FIXED16(0.8), FIXED16(0.9)};

static View view_from(int x, int y, int yaw)
{
    return (View){{{{FIXED16(x), FIXED16(y), FIXED16(64)}}, FIXED16(yaw), 0},
                  .mover_positions = AJAR};
}

static LampColour grey(int32_t level)
{
    return (LampColour){{level, level, level}};
}

static uint32_t first_point_lamp(const Level *level)
{
    uint32_t lamp = 0;
    while (level->lamps[lamp].kind != LAMP_POINT)
        lamp++;
    return lamp;
}

static uint32_t hash_with_lamp(const Level *level, const View *view, uint32_t lamp,
                               LampColour colour)
{
    RenderFixture fresh = fixture_open(level, SIZE);
    lightmaps_set_lamp(fresh.lightmaps, lamp, colour);
    fixture_draw(&fresh, view);
    const uint32_t hash = fixture_hash(&fresh);
    fixture_close(&fresh);
    return hash;
}

/* A frame follows each change. In the second round, two other changes follow it first, so that the
 * clock starts over while the frame's surfaces have yet to hear of it. */
START_TEST(light_goes_on_changing_when_the_lamps_clock_starts_over)
{
    Baked baked = busy_rooms();
    const Level *level = &baked.level;
    RenderFixture used = fixture_open(level, SIZE);
    const View view = view_from(60, 0, 0);
    const uint32_t lamp = first_point_lamp(level), last = lamp + 3; /* in the other room */
    const int16_t *colour = level->lamps[last].colour;
    fixture_draw(&used, &view);
    const uint32_t step = _i ? 3 : 1;
    for (int32_t i = 0; lightmaps_version(used.lightmaps) < LAMP_CLOCK_LIMIT - 1 - 2 * step; i++)
        lightmaps_set_lamp(used.lightmaps, lamp, grey(i % 2));
    for (int32_t change = 1; change <= 6; change++) {
        const uint32_t before = fixture_hash(&used);
        lightmaps_set_lamp(used.lightmaps, lamp, grey(30 * change));
        if (_i) {
            lightmaps_set_lamp(used.lightmaps, last, grey(0));
            lightmaps_set_lamp(used.lightmaps, last,
                               (LampColour){{colour[0], colour[1], colour[2]}});
        }
        fixture_draw(&used, &view);
        ck_assert_uint_ne(fixture_hash(&used), before);
        ck_assert_uint_eq(fixture_hash(&used),
                          hash_with_lamp(level, &view, lamp, grey(30 * change)));
    }
    ck_assert_uint_lt(lightmaps_version(used.lightmaps), 20);
    fixture_close(&used);
    baked_free(&baked);
}
END_TEST

/* One room is seen and lit in the first frame, and then not until that frame's stamp comes again.
 */
START_TEST(stamps_that_start_over_leave_no_trace)
{
    static const Fixed16 shut[MOVER_COUNT] = {0};
    Baked baked = busy_rooms();
    const RendererOptions tiny = {.width = 8, .height = 6};
    RenderFixture used = fixture_open(&baked.level, tiny);
    for (int frame = 0; frame < STAMP_LIMIT + 3; frame++) {
        const bool is_again = frame >= STAMP_LIMIT;
        View view = frame == 0 ? view_from(-100, 0, 180)
                    : is_again ? view_from(-30, 60, 200)
                               : view_from(240, 0, 0);
        DynamicLamp lamp = {view.pose.position, .reach = FIXED16(frame && !is_again ? 8 : 600),
                            .light = {(int16_t)(300 + frame % 2), 300, 300}};
        if (is_again) /* in the rock, where it must light nothing */
            lamp.position.x = FIXED16(-280);
        view.mover_positions = shut;
        view.dynamic_lamps = &lamp;
        view.dynamic_lamp_count = 1;
        if (is_again)
            assert_same_when_fresh(&used, tiny, &view, frame);
        else
            fixture_draw(&used, &view);
    }
    fixture_close(&used);
    baked_free(&baked);
}
END_TEST

START_TEST(a_translucent_surface_still_gets_a_table_when_the_stamp_starts_over)
{
    static _Alignas(ARENA_ALIGNMENT) uint8_t memory[2 << 16];
    static const Colours colours;
    const Level level = {.colours = &colours};
    BlendTables blends;
    blends_init(&blends, &(Arena){memory, sizeof memory, 0}, &level, 2);
    blends.frame = STAMP_LIMIT - 3;
    for (uint16_t frame = 1; frame < 7; frame++) {
        blends_begin_frame(&blends, NULL);
        for (int i = 0; i < 2; i++) {
            const Surface pane = {.transparency = (uint16_t)(2 * frame + i)};
            blends_claim(&blends, &pane, &(View){0});
            ck_assert_ptr_nonnull(blends_find(&blends, &pane, &(View){0}).table);
        }
    }
}
END_TEST

START_TEST(the_sky_goes_on_moving_when_the_time_wraps)
{
    Baked baked = busy_rooms();
    RenderFixture used = fixture_open(&baked.level, SIZE);
    View view = view_from(120, 0, 0);
    view.pose.pitch = FIXED16(80);
    view.milliseconds = UINT32_MAX - 2500;
    for (int i = 0; i < 6; i++, view.milliseconds += 1000) {
        const uint32_t before = fixture_hash(&used);
        assert_same_when_fresh(&used, SIZE, &view, i);
        ck_assert_uint_ne(fixture_hash(&used), before);
    }
    fixture_close(&used);
    baked_free(&baked);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, light_goes_on_changing_when_the_lamps_clock_starts_over, 0, 2);
    tcase_add_test(tests, stamps_that_start_over_leave_no_trace);
    tcase_add_test(tests, a_translucent_surface_still_gets_a_table_when_the_stamp_starts_over);
    tcase_add_test(tests, the_sky_goes_on_moving_when_the_time_wraps);
}
