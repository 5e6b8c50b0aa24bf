/* The HUD's text and crosshair, as pixels and as a terminal's caption. */
#include <stdlib.h>

#include "render/overlay/font.h"
#include "tests/support/playground.h"
#include "tests/support/suite.h"

enum { BLANK = 200, MARGIN = 3 }; /* the margin lies beyond each row */

static Frame blank_frame(int width, int height)
{
    size_t size = (size_t)(width + MARGIN) * height;
    return (Frame){memset(malloc(size), BLANK, size), width, height, width + MARGIN};
}

static int count_pixels(const Frame *frame, int top, int bottom, uint8_t value)
{
    int count = 0;
    for (int i = top * frame->pitch; i < bottom * frame->pitch; i++)
        count += frame->pixels[i] == value;
    return count;
}

static Playground *enter_hall(void)
{
    static const Colours COLOURS = {
        .screen = {{0, 0, 0}, {255, 255, 255}, {150, 150, 150}, {255, 184, 64}}};
    MapText map = playground_hall();
    Playground *playground = playground_from_map(&map);
    playground->level.colours = &COLOURS;
    playground_restart(playground);
    viewer_show_hud(playground->viewer, true);
    return playground;
}

/* A renderer whose overlay holds the HUD. */
static kl_renderer *with_hud(Playground *playground, int width, int height, Writer *caption)
{
    kl_renderer *renderer = kl_renderer_create(
        playground->viewing.world, &(kl_renderer_def){width, height, .cache_limit = 1}, NULL);
    viewer_view(playground->viewer, 0);
    viewer_draw_hud(playground->viewer, renderer, caption);
    return renderer;
}

/* How many pixels of an ink there are in the top, middle and bottom thirds of the HUD. */
typedef struct Inked {
    int title, middle, foot;
} Inked;

static Inked inked(Playground *playground, int width, int height)
{
    Frame frame = blank_frame(width, height);
    kl_renderer *renderer = with_hud(playground, width, height, NULL);
    overlay_draw(&renderer->overlay, &frame, 0, height);
    kl_renderer_destroy(renderer);
    Inked counts = {count_pixels(&frame, 0, height / 3, INK_AMBER),
                    count_pixels(&frame, height / 3, 2 * height / 3, INK_WHITE),
                    count_pixels(&frame, 2 * height / 3, height, INK_WHITE)};
    free(frame.pixels);
    return counts;
}

START_TEST(text_comes_and_goes)
{
    Playground *playground = enter_hall();
    Inked first = inked(playground, 320, 200);
    ck_assert(first.title > 0 && first.foot > 0);
    ck_assert_int_eq(first.middle, 9); /* two strokes of five */
    ck_assert_int_eq(inked(playground, 1920, 1080).title, 4 * 4 * first.title);

    playground_do(playground, "wait 6; pause");
    Inked later = inked(playground, 320, 200);
    ck_assert(later.title == 0 && later.foot == 0 && later.middle > 50);
    viewer_notice(playground->viewer, "T-T");
    ck_assert_int_eq(inked(playground, 320, 200).foot, 11 + 4 + 11);
    for (int i = 0; i < 3 * TICKS_A_SECOND; i++)
        viewer_tick(playground->viewer, &(kl_input){0});
    ck_assert_int_eq(inked(playground, 320, 200).foot, 0);
    playground_free(playground);
}
END_TEST

static void assert_bands_agree(Playground *playground, int width, int height, int band)
{
    kl_renderer *renderer = with_hud(playground, width, height, NULL);
    Frame whole = blank_frame(width, height), banded = blank_frame(width, height);
    overlay_draw(&renderer->overlay, &whole, 0, height);
    for (int top = 0; top < height; top += band) {
        int bottom = int_min(top + band, height);
        overlay_draw(&renderer->overlay, &banded, top, bottom);
        uint8_t *rows = &banded.pixels[top * banded.pitch];
        ck_assert(!memcmp(rows, &whole.pixels[top * whole.pitch], (bottom - top) * whole.pitch));
        for (int y = top; y < bottom; y++)
            memset(&banded.pixels[y * banded.pitch], BLANK, width);
        ck_assert_int_eq(count_pixels(&banded, 0, height, BLANK), height * banded.pitch);
    }
    kl_renderer_destroy(renderer);
    free(whole.pixels);
    free(banded.pixels);
}

START_TEST(any_text_keeps_to_the_frame_and_the_band)
{
    Playground *playground = enter_hall();
    uint64_t seed = 3;
    for (int i = 0; i < 200; i++) {
        char notice[300] = "";
        for (int j = random_between(&seed, 0, 298) / (1 + i % 9); j >= 0; j--)
            notice[j] = (char)(random_next(&seed) % 5 ? random_between(&seed, 1, 255) : ' ');
        viewer_notice(playground->viewer, notice);
        playground_do(playground, "pause");
        int most = i % 10 ? 12 << i % 5 : 1000;
        assert_bands_agree(playground, random_between(&seed, 2, most),
                           random_between(&seed, 2, most), random_between(&seed, 1, 32));
    }
    playground_free(playground);
}
END_TEST

START_TEST(every_printable_character_looks_different)
{
    Frame glyphs[96];
    for (int i = 0; i < 96; i++) {
        char character = (char)(' ' + i);
        glyphs[i] = blank_frame(FONT_WIDTH, FONT_HEIGHT);
        font_draw(&(Pen){&glyphs[i], 0, FONT_HEIGHT, 1, INK_WHITE}, 0, 0,
                  (TextSpan){&character, 1});
        for (int j = 0; j < i; j++)
            ck_assert(memcmp(glyphs[i].pixels, glyphs[j].pixels, FONT_HEIGHT * glyphs[i].pitch) !=
                      0);
    }
    ck_assert_int_eq(count_pixels(&glyphs[0], 0, FONT_HEIGHT, INK_WHITE), 0);
    for (int i = 0; i < 96; i++)
        free(glyphs[i].pixels);
}
END_TEST

START_TEST(what_goes_in_the_caption_is_not_drawn)
{
    Playground *playground = enter_hall();
    viewer_notice(playground->viewer, "Mind the step");
    playground_do(playground, "pause");
    char text[64];
    Writer writer = text_writer(text, sizeof text);
    kl_renderer *renderer = with_hud(playground, 320, 240, &writer);
    ck_assert_str_eq(text, "paused\nThe Hall\nMind the step\n");
    Frame frame = blank_frame(320, 240);
    overlay_draw(&renderer->overlay, &frame, 0, 240);
    kl_renderer_destroy(renderer);
    ck_assert_int_eq(count_pixels(&frame, 0, 240, INK_WHITE), 0);
    free(frame.pixels);
    playground_free(playground);
}
END_TEST

START_TEST(a_command_may_come_with_the_key_that_opens_the_console)
{
    Playground *playground = enter_hall();
    uint32_t keys = KL_ACTION_CONSOLE | KL_ACTION_PAUSE;
    viewer_tick(playground->viewer, &(kl_input){keys, keys, .typed = "w`pose\n"});
    char text[64];
    Writer writer = text_writer(text, sizeof text);
    kl_renderer_destroy(with_hud(playground, 320, 240, &writer));
    ck_assert_str_eq(text, "> pose\n0 0 46 0 0\n> _");
    ck_assert(!playground->viewer->shown.is_paused);
    playground_free(playground);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_command_may_come_with_the_key_that_opens_the_console);
    tcase_add_test(tests, what_goes_in_the_caption_is_not_drawn);
    tcase_add_test(tests, text_comes_and_goes);
    tcase_add_test(tests, any_text_keeps_to_the_frame_and_the_band);
    tcase_add_test(tests, every_printable_character_looks_different);
}
