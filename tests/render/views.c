/* Views whose values are out of range. */
#include "tests/render/busy_rooms.h"
#include "tests/render/fresh_frames.h"

static const RendererOptions SIZES[] = {{.width = 80, .height = 50}, {.width = 96, .height = 260}};
static const Pose AT_DOORS = {{{FIXED16(100), 0, FIXED16(64)}}, FIXED16(180), 0};

static void assert_drawn_alike(const Level *level, const View *wrong, const View *right)
{
    RenderFixture fixtures[2] = {fixture_open(level, SIZES[0]), fixture_open(level, SIZES[0])};
    fixture_draw(&fixtures[0], wrong);
    fixture_draw(&fixtures[1], right);
    ck_assert_uint_eq(fixture_hash(&fixtures[0]), fixture_hash(&fixtures[1]));
    fixture_close(&fixtures[0]);
    fixture_close(&fixtures[1]);
}

START_TEST(a_value_out_of_range_is_drawn_as_the_nearest_in_range)
{
    enum { MANY = 1000 };
    static DynamicLamp lamps[MANY];
    static Flare flares[MANY];
    for (int i = 0; i < MANY; i++) {
        const Vector place = {{FIXED16(50), FIXED16(i % 40 - 20), FIXED16(64)}};
        lamps[i] = (DynamicLamp){place, .reach = FIXED16(200), .light = {3, 2, 1}};
        flares[i] = (Flare){place, FIXED16_ONE / 16, false};
    }
    const Fixed16 beyond[MOVER_COUNT] = {INT32_MAX, INT32_MIN, FIXED16(3)};
    const Fixed16 within[MOVER_COUNT] = {FIXED16_ONE, 0, FIXED16_ONE};
    const View pairs[][2] = {
        {{AT_DOORS, .dynamic_lamps = lamps, MANY},
         {AT_DOORS, .dynamic_lamps = lamps, DYNAMIC_LAMP_LIMIT}},
        {{AT_DOORS, .flares = flares, MANY}, {AT_DOORS, .flares = flares, FLARE_LIMIT}},
        {{AT_DOORS, .dynamic_lamps = lamps, -1, flares, -1}, {.pose = AT_DOORS}},
        {{AT_DOORS, .dynamic_lamp_count = 1, .flare_count = 1}, {.pose = AT_DOORS}},
        {{AT_DOORS, .mode = (ViewMode)99}, {AT_DOORS, .mode = VIEW_LIT}},
        {{AT_DOORS, .brightness = INT32_MIN}, {AT_DOORS, .brightness = -BRIGHTNESS_LIMIT}},
        {{AT_DOORS, .mover_positions = beyond}, {AT_DOORS, .mover_positions = within}}};
    Baked baked = busy_rooms();
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        assert_drawn_alike(&baked.level, &pairs[i][0], &pairs[i][1]);
    baked_free(&baked);
}
END_TEST

/* Now and then an extreme or any number at all, and otherwise one up to `usual`. */
static int32_t any_number(uint64_t *seed, int32_t usual)
{
    const int32_t wild[] = {INT32_MIN, INT32_MAX, (int32_t)random_next(seed)};
    const uint32_t choice = random_next(seed) % 16;
    return choice < 3 ? wild[choice] : random_between(seed, 0, usual);
}

static Vector any_vector(uint64_t *seed, int32_t usual)
{
    Vector vector;
    for (int i = 0; i < 3; i++)
        vector.axis[i] = any_number(seed, usual);
    return vector;
}

static View any_view(uint64_t *seed)
{
    View view = {.pose.position = any_vector(seed, FIXED16(120))};
    int32_t *const numbers[] = {&view.pose.yaw,    &view.pose.pitch,   &view.fov,
                                &view.air.horizon, &view.air.fog,      &view.air.mist,
                                &view.air.rain,    &view.air.edge_fade};
    for (int i = 0; i < 8; i++)
        *numbers[i] = any_number(seed, i < 4 ? FIXED16(360) : FIXED16_ONE / 4);
    view.mode = (ViewMode)any_number(seed, 1);
    view.brightness = any_number(seed, 1);
    view.milliseconds = random_next(seed);
    view.sky.sun = any_vector(seed, FIXED30_ONE);
    for (int c = 0; c < 3; c++) {
        view.sky.all[c] = (int16_t)random_next(seed);
        view.sky.at_sun[c] = (int16_t)random_next(seed);
    }
    return view;
}

/* Under the sanitizers, this also finds any overflow. */
START_TEST(any_view_gives_one_frame_whatever_was_drawn_before)
{
    Baked baked = busy_rooms();
    RenderFixture used = fixture_open(&baked.level, SIZES[_i]);
    uint64_t seed = _i;
    for (int i = 0; i < 150; i++) {
        View view = any_view(&seed);
        const Vector mover_positions = any_vector(&seed, FIXED16_ONE);
        DynamicLamp lamp = {any_vector(&seed, FIXED16(120)), .light = {INT16_MAX, INT16_MIN, 9}};
        lamp.aim = any_vector(&seed, 0);
        lamp.reach = any_number(&seed, FIXED16(600));
        Flare flare = {any_vector(&seed, FIXED16(120)), .in_sky = i % 2};
        flare.strength = any_number(&seed, FIXED16_ONE);
        view.mover_positions = mover_positions.axis;
        view.dynamic_lamps = &lamp;
        view.flares = &flare;
        view.dynamic_lamp_count = view.flare_count = 1;
        assert_same_when_fresh(&used, SIZES[_i], &view, i);
    }
    fixture_close(&used);
    baked_free(&baked);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_value_out_of_range_is_drawn_as_the_nearest_in_range);
    tcase_add_loop_test(tests, any_view_gives_one_frame_whatever_was_drawn_before, 0, 2);
}
