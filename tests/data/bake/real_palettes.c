/* How near frames of real levels come to the ray caster's true colour, beside the same frames in
 * Quake's palette under grey light. */
#include <stdio.h>

#include "data/bake/colour/oklab.h"
#include "data/import/quake/textures/palette.h"
#include "tests/support/baked.h"
#include "tests/support/meter.h"
#include "tests/support/ray_caster.h"
#include "tests/support/render_fixture.h"
#include "tests/support/suite.h"

static const char *const LEVELS[] = {"dm/lqdm11", "dm/lqdm2", "e0/lq_e0m1", "e1/lq_e1m1",
                                     "e3/lq_e3m4"};

enum { WIDTH = 1920, HEIGHT = 1080, FOV = 100, VIEW_STRIDE = 5, PIXELS_A_VIEW = 60 };

/* A texel that is this many pixels across at its narrowest is drawn from the finest mip, which is
 * all that the ray caster has. */
enum { LEAST_PIXELS = 2 };

static Point shaded(Rgb texel, Point shade)
{
    Point colour = {{texel.red, texel.green, texel.blue}};
    for (int c = 0; c < 3; c++)
        colour.axis[c] = fmin(colour.axis[c] * shade.axis[c] / SHADE_PLAIN, 255);
    return colour;
}

static double error_of(Rgb shown, Point truth)
{
    float linear[3];
    for (int c = 0; c < 3; c++) {
        double value = truth.axis[c] / 255;
        linear[c] = (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return sqrtf(oklab_square_distance(oklab_from_rgb(shown),
                                       oklab_from_linear(linear[0], linear[1], linear[2])));
}

/* As Quake shades: 64 levels of grey, and the colour of its palette that is nearest in RGB. */
static void force_into_quakes_palette(Colours *colours)
{
    QuakePalette palette = quake_palette();
    memcpy(colours->screen, palette.colours, sizeof colours->screen);
    for (int i = 0; i < SHADE_ROWS * 256; i++) {
        int row = i / 256, texel = i % 256;
        double grey = (row + 0.5) * (1 << SHADE_ROW_SHIFT), least = INFINITY;
        Point wanted = shaded(colours->texel[texel], point_make(grey, grey, grey));
        for (int index = 0; index < QUAKE_FIRST_FULLBRIGHT && texel != CLEAR_TEXEL; index++) {
            Rgb colour = palette.colours[index];
            Point gap = point_subtract(wanted, point_make(colour.red, colour.green, colour.blue));
            if (point_dot(gap, gap) < least) {
                least = point_dot(gap, gap);
                colours->shade[row][texel] = (uint8_t)index;
            }
        }
    }
}

static void make_lamps_grey(RenderFixture *fixture)
{
    const Level *level = fixture->level;
    for (uint32_t i = 0; i < level->lamp_count; i++) {
        const int16_t *colour = level->lamps[i].colour;
        int32_t grey = (int32_t)lrint(0.2126 * colour[0] + 0.7152 * colour[1] + 0.0722 * colour[2]);
        if (lamp_starts_on(&level->lamps[i], level->header->hour))
            lightmaps_set_lamp(fixture->lightmaps, i, (LampColour){{grey, grey, grey}});
    }
}

/* The texel that a pixel's ray meets, under the level's light there. */
static bool find_true_colour(const Baked *baked, const Meter *meter, const Eye *eye, int x, int y,
                             Point *colour)
{
    Point ray = eye_ray(eye, x + 0.5, y + 0.5);
    ReferenceHit hit = reference_ray_cast(&baked->scene, NULL, eye->position, ray);
    if (!hit.side || hit.side->kind != SIDE_KIND_LIT)
        return false;
    double density = fmax(point_length(hit.side->mapping[0].gradient),
                          point_length(hit.side->mapping[1].gradient));
    double pixel = hit.distance * 2 * tan(FOV * M_PI / 360) / WIDTH / -point_dot(ray, hit.normal);
    SceneTexel texel = hit_texel(&baked->scene, NULL, &hit);
    if (pixel * density * LEAST_PIXELS > 1 || texel.kind != TEXEL_PLAIN)
        return false;
    *colour = shaded(texel.colour, meter_read(meter, hit.point, hit.normal).shade);
    return true;
}

/* Sets the mean error of each fixture's frames. */
static void compare(const Baked *baked, const Pose *views, RenderFixture fixtures[2],
                    double errors[2])
{
    Meter meter = meter_open(&baked->level);
    lightmaps_follow_movers(meter.lightmaps, &(View){0});
    uint64_t seed = 3;
    int count = 0;
    for (int view = 0; view < COUNT(views); view += VIEW_STRIDE) {
        for (int i = 0; i < 2; i++)
            fixture_draw(&fixtures[i], &(View){views[view], FIXED16(FOV), .mode = VIEW_LIT});
        Eye eye = eye_from_pose(views[view], FOV, WIDTH, HEIGHT);
        for (int tried = 0; tried < PIXELS_A_VIEW; tried++) {
            int x = random_between(&seed, 0, WIDTH - 1), y = random_between(&seed, 0, HEIGHT - 1);
            Point truth;
            if (!find_true_colour(baked, &meter, &eye, x, y, &truth))
                continue;
            for (int i = 0; i < 2; i++)
                errors[i] += error_of(fixture_colour(&fixtures[i], x, y), truth);
            count++;
        }
    }
    ck_assert_int_gt(count, 2000);
    for (int i = 0; i < 2; i++)
        errors[i] /= count;
    meter_close(&meter);
}

/* Sets our error, and then Quake's. */
static void measure(const char *level, double errors[2])
{
    const char *name = strchr(level, '/') + 1;
    char path[100];
    snprintf(path, sizeof path, "levels/librequake/lq1/maps/src/%s.map", level);
    Baked baked = baked_from_file(test_data(path));
    snprintf(path, sizeof path, "views/%s.txt", name);
    Pose *views = fixture_read_poses(test_data(path));

    static Colours quakes;
    Level forced = baked.level;
    quakes = *baked.level.colours;
    force_into_quakes_palette(&quakes);
    forced.colours = &quakes;
    const RendererOptions options = {.width = WIDTH, .height = HEIGHT};
    RenderFixture fixtures[2] = {fixture_open(&baked.level, options),
                                 fixture_open(&forced, options)};
    make_lamps_grey(&fixtures[1]);

    compare(&baked, views, fixtures, errors);
    printf("%s: mean Oklab error %.4f against %.4f with Quake's palette (%.2f)\n", name, errors[0],
           errors[1], errors[0] / errors[1]);
    fflush(stdout);
    for (int i = 0; i < 2; i++)
        fixture_close(&fixtures[i]);
    arrfree(views);
    baked_free(&baked);
}

START_TEST(the_mean_error_is_at_most_half_of_quakes)
{
    double ours = 0, quakes = 0;
    for (size_t i = 0; i < sizeof LEVELS / sizeof *LEVELS; i++) {
        double errors[2] = {0};
        measure(LEVELS[i], errors);
        ck_assert_double_le(errors[0], 0.7 * errors[1]);
        ours += errors[0];
        quakes += errors[1];
    }
    ck_assert_double_le(ours, quakes / 2);
}
END_TEST

void add_tests(TCase *tests)
{
    test_data("levels");
    tcase_add_test(tests, the_mean_error_is_at_most_half_of_quakes);
}
