/* Light that changes while frames are drawn. */
#include <string.h>

#include "tests/render/busy_rooms.h"
#include "tests/support/meter.h"
#include "tests/support/render_fixture.h"
#include "tests/support/suite.h"

static void assert_totals(const Meter *meter, const int expected[6])
{
    for (int i = 0; i < 6; i++)
        ck_assert_double_eq(meter_sample(meter, 0, i).y, expected[i]);
}

/* Vertices A to F are two rows of three samples. Lamp L reaches all, J only A, and K D and E. */
START_TEST(the_articles_example_gives_its_totals)
{
    static const uint8_t strengths[] = {57, 50, 57, 73, 78, 68, 50, 30, 60};
    static const Kin kins[] = {{0, 0, KIN_GAIN_ONE, .columns = 3, .rows = 2},
                               {6, 1, KIN_GAIN_ONE, .columns = 1, .rows = 1},
                               {7, 2, KIN_GAIN_ONE, .row = 1, .columns = 2, .rows = 1}};
    const Lamp white = {.colour = {COLOUR_ONE, COLOUR_ONE, COLOUR_ONE}};
    const Level level = {
        .header = &(LevelHeader){0},
        .surfaces = &(Surface){.kin_count = 3, .width = 32, .height = 16, .light_shift = 4},
        .surface_count = 1,
        .lamps = (Lamp[]){white, white, white},
        .lamp_count = 3,
        .kins = kins,
        .kin_count = 3,
        .strengths = strengths};
    Meter meter = meter_open(&level);
    assert_totals(&meter, (int[]){107, 50, 57, 103, 138, 68});
    lightmaps_set_lamp(meter.lightmaps, 1, (LampColour){0});
    lightmaps_set_lamp(meter.lightmaps, 2, (LampColour){0});
    assert_totals(&meter, (int[]){57, 50, 57, 73, 78, 68});
    meter_close(&meter);
}
END_TEST

static View random_view(uint64_t *seed, const Fixed16 *mover_positions)
{
    Pose pose = {
        {{FIXED16(random_between(seed, 30, 250) * (random_next(seed) % 2 ? 1 : -1)),
          FIXED16(random_between(seed, -110, 110)), FIXED16(random_between(seed, 10, 110))}},
        FIXED16(random_between(seed, 0, 359)),
        FIXED16(random_between(seed, -60, 60))};
    return (View){pose, .mover_positions = mover_positions};
}

/* The hash of a frame from a new renderer with new lightmaps. */
static uint32_t fresh_hash(const Level *level, RendererOptions options, const LampColour *colours,
                           const View *view)
{
    RenderFixture fresh = fixture_open(level, options);
    for (uint32_t i = 0; colours && i < level->lamp_count; i++)
        lightmaps_set_lamp(fresh.lightmaps, i, colours[i]);
    fixture_draw(&fresh, view);
    uint32_t hash = fixture_hash(&fresh);
    fixture_close(&fresh);
    return hash;
}

static const RendererOptions SIZES[] = {{.width = 160, .height = 100},
                                        {.width = 640, .height = 400}};

START_TEST(after_many_changes_a_frame_equals_a_fresh_start)
{
    enum { CHANGES = 100000, CHANGES_A_CHECK = 5000 };
    Baked baked = busy_rooms();
    const Level *level = &baked.level;
    RenderFixture fixture = fixture_open(level, SIZES[_i]);
    LampColour colours[LAMP_LIMIT] = {0};
    for (uint32_t i = 0; i < level->lamp_count; i++)
        lightmaps_set_lamp(fixture.lightmaps, i, colours[i]);
    uint64_t seed = 11;
    for (int change = 1; change <= CHANGES; change++) {
        uint32_t which = random_next(&seed) % (level->lamp_count + 3 * MOVER_COUNT);
        if (which < level->lamp_count) {
            for (int c = 0; c < 3; c++)
                colours[which].channel[c] = int_max(random_between(&seed, -200, 150), -8);
            lightmaps_set_lamp(fixture.lightmaps, which, colours[which]);
        } else {
            fixture.mover_positions[which % MOVER_COUNT] =
                int_clamp(random_between(&seed, -20000, 90000), 0, FIXED16_ONE);
        }
        View view = random_view(&seed, fixture.mover_positions);
        if (change % (_i ? 250 : 50) == 0)
            fixture_draw(&fixture, &view);
        if (change % CHANGES_A_CHECK == 0)
            ck_assert_uint_eq(fixture_hash(&fixture), fresh_hash(level, SIZES[_i], colours, &view));
    }
    fixture_close(&fixture);
    baked_free(&baked);
}
END_TEST

START_TEST(light_does_not_depend_on_where_the_viewer_has_looked)
{
    Baked baked = busy_rooms();
    const Level *level = &baked.level;
    const Fixed16 ajar[MOVER_COUNT] = {FIXED16(0.6), FIXED16(0.8), FIXED16(0.9)};
    RenderFixture fixture = fixture_open(level, SIZES[_i]);
    uint64_t seed = 12;
    for (int i = 0; i < 30; i++) {
        View view = random_view(&seed, ajar);
        fixture_draw(&fixture, &view);
        ck_assert_uint_eq(fixture_hash(&fixture), fresh_hash(level, SIZES[_i], NULL, &view));
    }

    Meter unseen = meter_open(level);
    lightmaps_follow_movers(unseen.lightmaps, &(View){.mover_positions = ajar});
    for (uint32_t i = 0; i < level->surface_count; i++) {
        const Surface *surface = &level->surfaces[i];
        if (surface->kind == SURFACE_LIT)
            ck_assert_mem_eq(lightmaps_totals(fixture.lightmaps, i),
                             lightmaps_totals(unseen.lightmaps, i),
                             sizeof(LightTotal) * surface_sample_columns(surface) *
                                 surface_sample_rows(surface));
    }
    meter_close(&unseen);
    fixture_close(&fixture);
    baked_free(&baked);
}
END_TEST

START_TEST(only_the_clear_texel_gives_the_clear_pixel)
{
    Baked baked = busy_rooms();
    const Colours *colours = baked.level.colours;
    ck_assert_ptr_null(memchr(colours->cube, CLEAR_PIXEL, sizeof colours->cube));
    for (int row = 0; row < SHADE_ROWS; row++)
        ck_assert_ptr_eq(memchr(colours->shade[row], CLEAR_PIXEL, 256),
                         &colours->shade[row][CLEAR_TEXEL]);
    baked_free(&baked);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_articles_example_gives_its_totals);
    tcase_add_loop_test(tests, after_many_changes_a_frame_equals_a_fresh_start, 0, 2);
    tcase_add_loop_test(tests, light_does_not_depend_on_where_the_viewer_has_looked, 0, 2);
    tcase_add_test(tests, only_the_clear_texel_gives_the_clear_pixel);
}
