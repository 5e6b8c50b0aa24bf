#include "render/display/terminal/glyphs.h"

#include "tests/support/suite.h"

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff };

static const char *encode(const Glyphs *shown, const Glyphs *wanted)
{
    static char text[8 * GLYPH_TEXT_LIMIT];
    *glyphs_encode(shown, wanted, text) = '\0';
    return text;
}

START_TEST(only_changes_are_sent)
{
    Glyph old[6] = {0};
    Glyph new[6] = {{RED, BLUE, 0},  {RED, BLUE, 0},   {0x0a6409, BLUE, 0},
                    {BLUE, BLUE, 0}, {RED, BLUE, 'x'}, {0, 0, 0}};
    Glyphs shown = {old, {3, 2}}, wanted = {new, {3, 2}};
    glyphs_forget(&shown);
    ck_assert_str_eq(encode(&shown, &wanted),
                     "\33[1;1H\33[38;2;255;0;0;48;2;0;0;255m▀▀\33[38;2;10;100;9m▀"
                     "\33[2;1H \33[38;2;255;0;0mx\33[48;2;0;0;0m ");
    ck_assert_str_eq(encode(&shown, &wanted), "");
    new[4].character = 'y';
    ck_assert_str_eq(encode(&shown, &wanted), "\33[2;2H\33[38;2;255;0;0;48;2;0;0;255my");
}
END_TEST

START_TEST(a_picture_of_the_grids_size_is_copied)
{
    enum { WIDTH = 7, HEIGHT = 6, PITCH = 9 };
    uint32_t pixels[PITCH * HEIGHT];
    uint64_t seed = 2;
    for (int i = 0; i < PITCH * HEIGHT; i++)
        pixels[i] = random_next(&seed) >> 8;
    Glyph rows[WIDTH * HEIGHT / 2];
    PixelSize size = {WIDTH, HEIGHT};
    glyphs_paint(&(Glyphs){rows, {WIDTH, HEIGHT / 2}}, &(Canvas){.pixels = pixels, .pitch = PITCH},
                 size, size);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            Glyph glyph = rows[y / 2 * WIDTH + x];
            ck_assert_uint_eq(y % 2 ? glyph.lower : glyph.upper, pixels[y * PITCH + x]);
        }
    }
}
END_TEST

START_TEST(another_size_is_averaged_and_keeps_its_shape)
{
    uint32_t pixels[] = {RED,  RED,  GREEN, GREEN, BLUE, BLUE, GREEN, GREEN,
                         0x10, 0x20, WHITE, WHITE, 0x30, 0x40, WHITE, WHITE};
    Glyph rows[4];
    PixelSize size = {4, 4};
    glyphs_paint(&(Glyphs){rows, {4, 1}}, &(Canvas){.pixels = pixels, .pitch = 4}, size, size);
    static const uint32_t UPPER[] = {0, 0x7f007f, GREEN, 0}, LOWER[] = {0, 0x28, WHITE, 0};
    for (int x = 0; x < 4; x++) {
        ck_assert_uint_eq(rows[x].upper, UPPER[x]);
        ck_assert_uint_eq(rows[x].lower, LOWER[x]);
    }
}
END_TEST

START_TEST(text_is_wrapped_and_made_harmless)
{
    Glyph rows[5 * 4];
    glyphs_write(&(Glyphs){rows, {5, 4}}, "a\33b cd efghijk and no room for this");
    char text[5 * 4 + 1] = "";
    for (int i = 0; i < 5 * 4; i++)
        text[i] = rows[i].character;
    ck_assert_str_eq(text, "a?b  cd   efghijk   ");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, only_changes_are_sent);
    tcase_add_test(tests, a_picture_of_the_grids_size_is_copied);
    tcase_add_test(tests, another_size_is_averaged_and_keeps_its_shape);
    tcase_add_test(tests, text_is_wrapped_and_made_harmless);
}
