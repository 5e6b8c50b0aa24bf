#include "render/display/panel.h"

#include <stdlib.h>
#include <string.h>

#include "data/math/fixed.h"
#include "render/view/palette.h"
#include "tests/support/suite.h"

enum { UNTOUCHED = 0xEE, SIDE_MOST = 40, BAND = 16 };

START_TEST(pictures_keep_their_shape_and_whole_pixels_where_they_can)
{
    static const struct {
        PixelSize frame;
        bool vga;
        PixelSize room, picture;
    } EXPECTED[] = {
        {{960, 540}, false, {1920, 1080}, {1920, 1080}},
        {{640, 360}, false, {1366, 768}, {1280, 720}},
        {{1280, 720}, false, {1920, 1080}, {1920, 1080}},
        {{320, 200}, false, {1920, 1080}, {1600, 1000}},
        {{320, 200}, true, {1920, 1080}, {1440, 1080}},
        {{320, 200}, true, {1920, 1280}, {1600, 1200}},
        {{320, 200}, true, {240, 320}, {240, 180}},
        {{8192, 2}, false, {800, 600}, {800, 1}},
    };
    for (size_t i = 0; i < sizeof EXPECTED / sizeof *EXPECTED; i++) {
        PixelSize picture =
            panel_picture_size(EXPECTED[i].frame, EXPECTED[i].vga, EXPECTED[i].room);
        ck_assert_int_eq(picture.width, EXPECTED[i].picture.width);
        ck_assert_int_eq(picture.height, EXPECTED[i].picture.height);
    }
}
END_TEST

/* Bands come in any order. */
static void present(Panel *panel, const Palette *palette, const Frame *frame)
{
    for (int32_t top = (frame->height - 1) / BAND * BAND; top >= 0; top -= BAND)
        panel_present(panel, palette, frame, top, int_min(top + BAND, frame->height));
}

START_TEST(the_named_edge_of_the_buffer_shows_the_top_of_the_picture)
{
    static const char *const EXPECTED[] = {[PANEL_TOP_UP] = "abcdef",
                                           [PANEL_BOTTOM_UP] = "fedcba",
                                           [PANEL_LEFT_UP] = "cfbead",
                                           [PANEL_RIGHT_UP] = "daebfc"};
    uint8_t pixels[] = "abcdef", bytes[7] = {0};
    PixelSize size = _i < PANEL_LEFT_UP ? (PixelSize){3, 2} : (PixelSize){2, 3};
    Panel panel = {
        .bytes = bytes, .pitch = size.width, .size = size, .format = PANEL_INDEXED, .top = _i};
    panel_fit(&panel, (PixelSize){3, 2}, false);
    present(&panel, &(Palette){0}, &(Frame){pixels, 3, 2, 3});
    ck_assert_str_eq((char *)bytes, EXPECTED[_i]);
}
END_TEST

START_TEST(rgb565_has_red_at_the_top)
{
    uint8_t pixels[] = {0, 1, 2, 3};
    uint16_t words[4];
    Palette palette = {.xrgb = {0xFF0000, 0x00FF00, 0x0000FF, 0x808080}};
    Panel panel = {.bytes = (uint8_t *)words, .pitch = 4, .size = {2, 2}, .format = PANEL_RGB565};
    panel_fit(&panel, (PixelSize){2, 2}, false);
    present(&panel, &palette, &(Frame){pixels, 2, 2, 2});
    ck_assert_mem_eq(words, ((uint16_t[]){0xF800, 0x07E0, 0x001F, 0x8410}), sizeof words);
}
END_TEST

/* Whether `place`, in a picture centred in `room`, is within a pixel of its frame's `index`. */
static bool lies_under(int32_t index, int32_t count, int32_t place, int32_t length, int32_t room)
{
    int32_t offset = place - (room - length) / 2;
    return index * length <= (offset + 1) * count && (index + 1) * length >= offset * count;
}

/* A frame's pixel holds its own column in its low half, and its row in its high half. */
START_TEST(any_frame_fills_its_place_and_spares_bars_and_padding)
{
    uint64_t seed = _i;
    uint8_t pixels[16 * 16];
    Palette palette;
    for (int i = 0; i < 256; i++)
        palette.xrgb[i] = pixels[i] = (uint8_t)i;
    PixelSize frame = {random_between(&seed, 2, 16), random_between(&seed, 2, 16)};
    PixelSize room = {random_between(&seed, 2, 4 * SIDE_MOST),
                      random_between(&seed, 2, 4 * SIDE_MOST)};
    int32_t pitch = room.width + random_between(&seed, 0, 9);
    uint32_t *words = malloc((size_t)4 * pitch * room.height);
    memset(words, UNTOUCHED, (size_t)4 * pitch * room.height);
    Panel panel = {.bytes = (uint8_t *)words, .pitch = (size_t)4 * pitch, .size = room};
    panel_fit(&panel, frame, _i % 2);
    present(&panel, &palette, &(Frame){pixels, frame.width, frame.height, 16});

    PixelSize picture = panel_picture_size(frame, _i % 2, room);
    int32_t written = 0, misplaced = 0;
    for (int32_t i = 0; i < pitch * room.height; i++) {
        if (words[i] == UNTOUCHED * 0x01010101U)
            continue;
        int32_t pixel = (int32_t)words[i];
        written++;
        misplaced += !lies_under(pixel % 16, frame.width, i % pitch, picture.width, room.width) ||
                     !lies_under(pixel / 16, frame.height, i / pitch, picture.height, room.height);
    }
    ck_assert_int_eq(written, (intmax_t)picture.width * picture.height);
    ck_assert_int_eq(misplaced, 0);
    free(words);
}
END_TEST

/* Such a frame takes another way than one that is scaled, or has a byte for a pixel. */
START_TEST(an_unscaled_frame_is_turned_the_same_in_every_format)
{
    enum { WIDTH = 37, HEIGHT = 21, COUNT = WIDTH * HEIGHT };
    uint64_t seed = (uint64_t)_i;
    uint8_t pixels[COUNT], indexed[COUNT];
    uint16_t narrow[COUNT];
    uint32_t wide[COUNT];
    Palette palette = {0};
    for (int i = 0; i < COUNT; i++) {
        pixels[i] = (uint8_t)random_between(&seed, 0, 31);
        palette.xrgb[pixels[i]] = pixels[i] * 0x080008U;
    }
    void *const buffers[] = {
        [PANEL_XRGB8888] = wide, [PANEL_RGB565] = narrow, [PANEL_INDEXED] = indexed};
    for (PanelFormat format = 0; format <= PANEL_INDEXED; format++) {
        PixelSize size =
            _i < PANEL_LEFT_UP ? (PixelSize){WIDTH, HEIGHT} : (PixelSize){HEIGHT, WIDTH};
        Panel panel = {buffers[format], (size_t)size.width * (4 >> format), size, .format = format,
                       .top = _i};
        panel_fit(&panel, (PixelSize){WIDTH, HEIGHT}, false);
        for (int32_t top = 0; top < HEIGHT; top += BAND)
            panel_present(&panel, &palette, &(Frame){pixels, WIDTH, HEIGHT, WIDTH}, top,
                          int_min(top + BAND, HEIGHT));
    }
    for (int i = 0; i < COUNT; i++) {
        ck_assert_uint_eq(wide[i], indexed[i] * 0x080008U);
        ck_assert_uint_eq(narrow[i], indexed[i] * 0x0801U);
    }
}
END_TEST

START_TEST(a_padded_pitch_reaches_the_kernels)
{
    uint32_t words[3 * 16];
    Panel panel = {.bytes = (uint8_t *)words, .pitch = 64, .size = {10, 3}};
    panel_fit(&panel, (PixelSize){8, 3}, false);
    Canvas canvas = panel_canvas(&panel);
    ck_assert_ptr_eq(canvas.pixels, words + 1);
    ck_assert_uint_eq(canvas.pitch, 16);
    ck_assert(!canvas.present);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, pictures_keep_their_shape_and_whole_pixels_where_they_can);
    tcase_add_loop_test(tests, the_named_edge_of_the_buffer_shows_the_top_of_the_picture, 0, 4);
    tcase_add_loop_test(tests, an_unscaled_frame_is_turned_the_same_in_every_format, 0, 4);
    tcase_add_test(tests, rgb565_has_red_at_the_top);
    tcase_add_loop_test(tests, any_frame_fills_its_place_and_spares_bars_and_padding, 0, 100);
    tcase_add_test(tests, a_padded_pitch_reaches_the_kernels);
}
