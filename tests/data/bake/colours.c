/* Colour quantization, mips, the tone curve and the tables that lead to a pixel. */
#include "data/bake/colour/nearest_colour.h"
#include "tests/support/baked.h"
#include "tests/support/map_text.h"
#include "tests/support/suite.h"

typedef SceneTexel Paint(int x, int y);

/* Bakes a room with `paint` on every texture, even the sky, so that the level has these colours and
 * no others. */
static Baked painted_room(Paint *paint)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", NULL);
    map_text_room(&map, point_make(0, 0, 0), point_make(256, 256, 128), "wall");
    map_text_entity(&map, "info_player_start", "origin=64 64 32");
    map_text_entity(&map, "light", "origin=128 128 64");
    Scene scene = scene_from_text(map.text);
    map_text_free(&map);
    FOR_EACH (texture, scene.textures)
        for (int i = 0; i < texture->width * texture->height; i++)
            texture->texels[i] = paint(i % texture->width, i / texture->width);
    return baked_from_scene(scene);
}

static uint8_t texel_at(const Level *level, int mip, int x, int y)
{
    const Texture *texture = &level->textures[0];
    return level->texels[texture->first_texel + texture_mip_offset(texture, mip) +
                         y * (texture->width >> mip) + x];
}

static double distance(Rgb a, Rgb b)
{
    return sqrtf(oklab_square_distance(oklab_from_rgb(a), oklab_from_rgb(b)));
}

/* The values are those that CSS Color 4 gives for the primaries. */
START_TEST(oklab_matches_published_values)
{
    const Rgb colours[] = {{255, 255, 255}, {255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {0, 0, 0}};
    const Oklab expected[] = {{{1, 0, 0}},
                              {{0.62796F, 0.22486F, 0.12585F}},
                              {{0.86644F, -0.23389F, 0.17950F}},
                              {{0.45201F, -0.03246F, -0.31153F}},
                              {{0, 0, 0}}};
    for (int i = 0; i < 5; i++)
        ck_assert_float_lt(oklab_square_distance(oklab_from_rgb(colours[i]), expected[i]), 1e-8F);
    uint64_t seed = 0;
    for (int i = 0; i < 2000; i++) {
        Rgb colour = {random_next(&seed) % 256, random_next(&seed) % 256, i % 256};
        Rgb back = oklab_to_rgb(oklab_from_rgb(colour));
        ck_assert_mem_eq(&back, &colour, sizeof colour);
    }
}
END_TEST

/* As many colours as fit beside white, one of them both plain and glowing. */
static SceneTexel paint_full(int x, int y)
{
    int i = (x + 16 * y) % 255;
    return (SceneTexel){{i % 253, i % 253 * 7, 100},
                        i == 254   ? TEXEL_CLEAR
                        : i >= 240 ? TEXEL_GLOWING
                                   : TEXEL_PLAIN};
}

START_TEST(colours_that_fit_are_kept_exactly)
{
    Baked room = painted_room(paint_full);
    const Colours *colours = room.level.colours;
    for (int i = 0; i < 255; i++) {
        SceneTexel painted = paint_full(i % 16, i / 16);
        uint8_t texel = texel_at(&room.level, 0, i % 16, i / 16);
        if (painted.kind == TEXEL_CLEAR) {
            ck_assert_int_eq(texel, CLEAR_TEXEL);
            continue;
        }
        ck_assert_mem_eq(&colours->texel[texel], &painted.colour, sizeof(Rgb));
        ck_assert_int_eq(texel >= colours->first_glowing, painted.kind == TEXEL_GLOWING);
        if (painted.kind == TEXEL_GLOWING)
            ck_assert_int_eq(colours->shade[0][texel], colours->shade[SHADE_ROWS - 1][texel]);
        else
            ck_assert_int_eq(colours->shade[0][texel], INK_BLACK);
    }
    ck_assert_mem_eq(&colours->texel[WHITE_TEXEL], "\xff\xff\xff", 3);
    ck_assert_mem_eq(colours->screen, "\0\0\0\xff\xff\xff", 6);
    baked_free(&room);
}
END_TEST

static SceneTexel paint_gradient(int x, int y)
{
    return (SceneTexel){{x % 64 * 4, y % 64 * 3, 90}, x % 64 >= 56 ? TEXEL_GLOWING : TEXEL_PLAIN};
}

/* 0.02 in Oklab is about the least difference that can be seen. */
START_TEST(more_colours_than_fit_stay_close)
{
    Baked room = painted_room(paint_gradient);
    const Colours *colours = room.level.colours;
    double sum = 0;
    for (int x = 0; x < 64; x++)
        for (int y = 0; y < 64; y++) {
            uint8_t texel = texel_at(&room.level, 0, x, y);
            sum += distance(colours->texel[texel], paint_gradient(x, y).colour);
            ck_assert_int_eq(texel >= colours->first_glowing, x >= 56);
        }
    ck_assert_double_lt(sum / (64 * 64), 0.012);
    baked_free(&room);
}
END_TEST

/* From the top: black and white checks; glowing yellow lines, one in two and one in four; a fence;
 * greys. */
static SceneTexel paint_bands(int x, int y)
{
    uint8_t grey = y < 8 ? (x + y) % 2 * 255 : y < 32 ? 20 : x % 64 * 4;
    if (y >= 8 && y < 24 && x % (y < 16 ? 2 : 4) == 0)
        return (SceneTexel){{200, 160, 0}, TEXEL_GLOWING};
    return (SceneTexel){{grey, grey, grey}, y >= 24 && y < 32 && x % 4 ? TEXEL_CLEAR : TEXEL_PLAIN};
}

START_TEST(mips_are_averaged_in_linear_light)
{
    Baked room = painted_room(paint_bands);
    const Colours *colours = room.level.colours;
    for (int mip = 1; mip < MIP_COUNT; mip++)
        ck_assert_int_eq(colours->texel[texel_at(&room.level, mip, 0, 0)].green, 188);
    ck_assert_uint_ge(texel_at(&room.level, 3, 0, 1), colours->first_glowing);
    ck_assert_uint_lt(texel_at(&room.level, 3, 0, 2), colours->first_glowing);
    ck_assert_uint_eq(texel_at(&room.level, 3, 0, 3), CLEAR_TEXEL);
    baked_free(&room);
}
END_TEST

static SceneTexel paint_dark(int x, int y)
{
    return (SceneTexel){{40 + x % 16, 30 + y % 8, 20}, TEXEL_PLAIN};
}

START_TEST(the_tone_curve_rises_from_dim_and_rolls_off)
{
    Baked room = painted_room(_i ? paint_dark : paint_gradient);
    const uint8_t *exposure = room.level.colours->exposure;
    ck_assert(exposure[0] >= SHADE_PLAIN / 10 && exposure[0] <= 0.3 * exposure[LIGHT_PLAIN]);
    ck_assert(_i ? exposure[LIGHT_PLAIN] > SHADE_PLAIN : exposure[LIGHT_PLAIN] == SHADE_PLAIN);
    for (int i = 1; i < EXPOSURE_SIZE; i++)
        ck_assert_uint_le(exposure[i] - exposure[i - 1], i < LIGHT_PLAIN ? 4 : 1);
    ck_assert_int_le(exposure[EXPOSURE_SIZE - 1] - exposure[EXPOSURE_SIZE - 100], 12);
    baked_free(&room);
}
END_TEST

START_TEST(the_cube_gives_the_nearest_colour_and_a_brown_level_has_every_hue)
{
    Baked room = painted_room(paint_dark);
    const Colours *colours = room.level.colours;
    static uint8_t cube[sizeof colours->cube];
    OklabPalette screen = oklab_palette_of(colours->screen, 256);
    oklab_palette_fill_cube(&screen, cube);
    uint64_t seed = 0;
    double errors = 0, leasts = 0;
    for (int i = 0; i < 3000; i++) {
        uint32_t cell = random_next(&seed) % sizeof colours->cube & (i % 2 ? ~0U : 0x0f3cfU);
        Rgb wanted = {(cell >> 12) * 4 + 2, (cell >> 6 & 63) * 4 + 2, (cell & 63) * 4 + 2};
        double least = INFINITY;
        for (int pixel = 0; pixel < 256; pixel++)
            least = fmin(least, distance(wanted, colours->screen[pixel]));
        double error = distance(wanted, colours->screen[cube[cell]]);
        ck_assert(error <= least + 1e-5 || least > VISIBLE_COLOUR_ERROR - 1e-5);
        errors += error;
        leasts += least;
    }
    ck_assert(errors > leasts && errors < 1.1 * leasts); /* wide gaps are blended */
    for (int hue = 1; hue < 7; hue++) {
        int kept = 0;
        for (int value = 32; value < 256; value += 32) {
            Rgb wanted = {hue & 1 ? value : 0, hue & 2 ? value : 0, hue & 4 ? value : 0};
            Oklab pure = oklab_from_rgb(wanted);
            Oklab shown = oklab_from_rgb(colours->screen[colours->cube[colour_cube_index(
                wanted.red, wanted.green, wanted.blue)]]);
            double turn = atan2f(shown.axis[2], shown.axis[1]) - atan2f(pure.axis[2], pure.axis[1]);
            kept += cos(turn) > 0.85;
        }
        ck_assert_msg(kept >= 5, "hue %d shows at %d levels of 7", hue, kept);
    }
    baked_free(&room);
}
END_TEST

static Baked room_with_green_lamp(bool starts_off)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", NULL);
    map_text_room(&map, point_make(0, 0, 0), point_make(256, 256, 128), "wall");
    map_text_entity(&map, "info_player_start", "origin=64 64 32");
    map_text_entity(&map, "light", "origin=128 128 64");
    map_text_entity(&map, "light", "origin=200 200 64;_color=0 1 0;targetname=green;spawnflags=%d",
                    starts_off);
    Baked room = baked_from_text(map.text);
    map_text_free(&map);
    return room;
}

START_TEST(a_lamp_that_starts_off_has_its_colours_too)
{
    Baked on = room_with_green_lamp(false), off = room_with_green_lamp(true);
    double errors = 0;
    for (int i = 0; i < CLEAR_PIXEL; i++) {
        double least = INFINITY;
        for (int j = 0; j < CLEAR_PIXEL; j++)
            least =
                fmin(least, distance(on.level.colours->screen[i], off.level.colours->screen[j]));
        errors += least;
    }
    ck_assert_double_lt(errors / CLEAR_PIXEL, 0.01); /* half of what can just be seen */
    baked_free(&on);
    baked_free(&off);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, oklab_matches_published_values);
    tcase_add_test(tests, colours_that_fit_are_kept_exactly);
    tcase_add_test(tests, more_colours_than_fit_stay_close);
    tcase_add_test(tests, a_lamp_that_starts_off_has_its_colours_too);
    tcase_add_test(tests, mips_are_averaged_in_linear_light);
    tcase_add_loop_test(tests, the_tone_curve_rises_from_dim_and_rolls_off, 0, 2);
    tcase_add_test(tests, the_cube_gives_the_nearest_colour_and_a_brown_level_has_every_hue);
}
