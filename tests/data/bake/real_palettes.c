/* How near real levels come to true colour, beside Quake's palette under grey light. */
#include <stdio.h>
#include <string.h>

#include "data/bake/colour/oklab.h"
#include "data/import/quake_palette.h"
#include "render/light/fill.h"
#include "render/sight.h"
#include "tests/support/baked.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"

static const char *const LEVELS[] = {"dm/lqdm11", "dm/lqdm2", "e0/lq_e0m1", "e1/lq_e1m1",
                                     "e3/lq_e3m4"};

enum { LEVEL_COUNT = sizeof LEVELS / sizeof *LEVELS, TEXELS_A_TRIAL = 1024 };

typedef struct Trial {
    Meter meter;
    Filler *filler;
    uint8_t quake_shades[SHADE_ROWS][256]; /* [grey level][texel] to one of Quake's colours */
    uint64_t seed;
    double ours, quakes; /* summed errors */
    int count;
} Trial;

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
static void fill_quake_shades(Trial *trial, const QuakePalette *palette)
{
    for (int i = 0; i < SHADE_ROWS * 256; i++) {
        double grey = i / 256 << SHADE_ROW_SHIFT, least = INFINITY;
        Point wanted =
            shaded(trial->meter.level->colours->texel[i % 256], point_make(grey, grey, grey));
        for (int index = 0; index < QUAKE_FIRST_GLOWING; index++) {
            Rgb colour = palette->colours[index];
            Point gap = point_subtract(wanted, point_make(colour.red, colour.green, colour.blue));
            if (point_dot(gap, gap) < least) {
                least = point_dot(gap, gap);
                trial->quake_shades[i / 256][i % 256] = (uint8_t)index;
            }
        }
    }
}

static Point shade_at(const Meter *meter, uint32_t index, int x, int y)
{
    const Surface *surface = &meter->level->surfaces[index];
    int step = 1 << surface->light_shift;
    Point shade = {0};
    for (int corner = 0; corner < 4; corner++) {
        int column = x / step + corner % 2, row = y / step + corner / 2;
        Point total = meter_sample(meter, index, row * surface_sample_columns(surface) + column);
        double weight = (1 - fabs((double)x / step - column)) * (1 - fabs((double)y / step - row));
        for (int c = 0; c < 3; c++)
            shade.axis[c] +=
                weight * meter->level->colours
                             ->exposure[int_clamp((int)total.axis[c], 0, EXPOSURE_SIZE - 1)];
    }
    return shade;
}

static void try_surface(Trial *trial, uint32_t index, const QuakePalette *palette)
{
    static uint8_t pixels[SURFACE_SIZE_LIMIT * TEXEL_PITCH];
    const Level *level = trial->meter.level;
    const Surface *surface = &level->surfaces[index];
    const Texture *texture = &level->textures[surface->texture];
    Refill refill = {.surface = index, .wanted = {0, 0, surface->width, surface->height}};
    filler_version(trial->filler, index, 0);
    filler_run(trial->filler, pixels, &refill);

    for (int i = 0; i < surface->width * surface->height / TEXELS_A_TRIAL; i++) {
        int x = random_between(&trial->seed, 0, surface->width - 1);
        int y = random_between(&trial->seed, 0, surface->height - 1);
        int v = (surface->texel_y + y) % texture->height,
            u = (surface->texel_x + x) % texture->width;
        uint8_t texel = level->texels[texture->first_texel + v * texture->width + u];
        if (texel >= level->colours->first_glowing)
            continue;
        Point shade = shade_at(&trial->meter, index, x, y);
        Point truth = shaded(level->colours->texel[texel], shade);
        double grey = point_dot(shade, point_make(0.2126, 0.7152, 0.0722));
        int row = int_min((int)lrint(grey / (1 << SHADE_ROW_SHIFT)), SHADE_ROWS - 1);
        trial->ours += error_of(level->colours->screen[pixels[y * TEXEL_PITCH + x]], truth);
        trial->quakes += error_of(palette->colours[trial->quake_shades[row][texel]], truth);
        trial->count++;
    }
}

/* Our error over Quake's. Both have our tone curve. */
static double error_ratio(const char *name)
{
    char path[100];
    snprintf(path, sizeof path, "levels/librequake/lq1/maps/src/%s.map", name);
    Baked baked = baked_from_file(test_data(path));
    QuakePalette palette = quake_palette();
    Trial trial = {.meter = meter_open(&baked.level)};
    static _Alignas(ARENA_ALIGNMENT) uint8_t memory[1 << 20];
    memset(memory, 0, sizeof memory);
    trial.filler =
        filler_create(&(Arena){memory, sizeof memory, 0}, &baked.level, &kernel_scalar, false);
    filler_begin_frame(trial.filler, &(View){.mode = VIEW_LIT}, trial.meter.lamps);
    fill_quake_shades(&trial, &palette);
    for (uint32_t i = 0; i < baked.level.surface_count; i++)
        if (baked.level.surfaces[i].kind == SURFACE_LIT)
            try_surface(&trial, i, &palette);
    printf("%s: mean Oklab error %.4f against %.4f with Quake's palette\n", name,
           trial.ours / trial.count, trial.quakes / trial.count);
    fflush(stdout);
    meter_close(&trial.meter);
    baked_free(&baked);
    return trial.ours / trial.quakes;
}

START_TEST(the_error_averages_at_most_half_of_quakes)
{
    double sum = 0;
    for (int i = 0; i < LEVEL_COUNT; i++) {
        double ratio = error_ratio(LEVELS[i]);
        ck_assert_double_le(ratio, 0.6);
        sum += ratio;
    }
    ck_assert_double_le(sum / LEVEL_COUNT, 0.5);
}
END_TEST

void add_tests(TCase *tests)
{
    test_data("levels");
    tcase_add_test(tests, the_error_averages_at_most_half_of_quakes);
}
