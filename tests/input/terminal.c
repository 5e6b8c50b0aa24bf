#include <linux/input-event-codes.h>

#include "input/terminal/terminal_keys.h"
#include "tests/input/drained.h"
#include "tests/support/suite.h"

/* Checks that nothing comes before the last byte. */
static Keystroke decode(TerminalDecoder *decoder, const char *text)
{
    for (; text[1]; text++)
        ck_assert_int_eq(terminal_decoder_feed(decoder, *text, 0).key, KEYCODE_NONE);
    return terminal_decoder_feed(decoder, *text, 0);
}

START_TEST(sequences_are_read_as_terminfo_lists_them)
{
    static const struct {
        const char *text;
        int key;
        bool shifted;
    } EXPECTED[] = {
        {"w", KEY_W, false},
        {"W", KEY_W, true},
        {"d", KEY_D, false},
        {"v", KEY_V, false},
        {" ", KEY_SPACE, false},
        {"]", KEY_RIGHTBRACE, false},
        {"`", KEY_GRAVE, false},
        {"+", KEY_EQUAL, true},
        {"?", KEY_SLASH, true},
        {"\33[A", KEY_UP, false},
        {"\33OB", KEY_DOWN, false},
        {"\33[1;2C", KEY_RIGHT, true},
        {"\33[1;5D", KEY_LEFT, false},
        {"\33[1;6A", KEY_UP, true},
        {"\33[5~", KEY_PAGEUP, false},
        {"\33[6;2~", KEY_PAGEDOWN, true},
        {"\33[24~", KEY_F12, false},
        {"\33[[A", KEY_F1, false},
        {"\33OQ", KEY_F2, false},
        {"\33[15~", KEY_F5, false},
        {"\33[21~", KEY_F10, false},
        {"\33[3~", KEY_DELETE, false},
        {"\r", KEY_ENTER, false},
        {"\33[27u", KEY_ESC, false},
        {"\33[57441;2u", KEY_LEFTSHIFT, true},
    };
    TerminalDecoder decoder = {0};
    for (size_t i = 0; i < sizeof EXPECTED / sizeof *EXPECTED; i++) {
        Keystroke stroke = decode(&decoder, EXPECTED[i].text);
        ck_assert_int_eq(stroke.key, EXPECTED[i].key);
        ck_assert_int_eq(stroke.shifted, EXPECTED[i].shifted);
        ck_assert(!stroke.is_status_report);
    }
    ck_assert(decode(&decoder, "\33[0n").is_status_report);
}
END_TEST

START_TEST(unknown_keys_are_swallowed_whole)
{
    /* F13, rxvt's Shift+Delete, an accented letter */
    static const char *const UNKNOWN[] = {"\33[25~", "\33[3$", "é"};
    TerminalDecoder decoder = {0};
    for (size_t i = 0; i < sizeof UNKNOWN / sizeof *UNKNOWN; i++) {
        ck_assert_int_eq(decode(&decoder, UNKNOWN[i]).key, KEYCODE_NONE);
        ck_assert_int_eq(decode(&decoder, "s").key, KEY_S);
    }
}
END_TEST

START_TEST(a_lone_escape_is_told_from_a_sequence)
{
    TerminalDecoder decoder = {0};
    decode(&decoder, "\33");
    ck_assert_int_eq(terminal_decoder_wait(&decoder, 50).key, KEYCODE_NONE);
    ck_assert_int_eq(decode(&decoder, "[A").key, KEY_UP);
    ck_assert_int_eq(terminal_decoder_wait(&decoder, 5000).key, KEYCODE_NONE);

    decode(&decoder, "\33");
    ck_assert_int_eq(terminal_decoder_wait(&decoder, 150).key, KEY_ESC);
    ck_assert_int_eq(terminal_decoder_wait(&decoder, 300).key, KEYCODE_NONE);

    ck_assert_int_eq(decode(&decoder, "\33\33").key, KEY_ESC);
    ck_assert(decode(&decoder, "[0n").is_status_report);
}
END_TEST

START_TEST(the_decoder_recovers_from_any_noise)
{
    static const char BYTES[] = "\33\33[[O;;0199~A\xff";
    uint64_t seed = 1;
    TerminalDecoder decoder = {0};
    for (int round = 0; round < 2000; round++) {
        for (int i = random_between(&seed, 0, 20); i > 0; i--)
            terminal_decoder_feed(&decoder, BYTES[random_next(&seed) % sizeof BYTES], 0);
        terminal_decoder_wait(&decoder, 2000);
        ck_assert_int_eq(decode(&decoder, "w").key, KEY_W);
    }
}
END_TEST

static ActionSet strike(TerminalKeys *keys, Key key, bool shifted, int64_t now)
{
    Input input = {.bindings = &default_bindings};
    terminal_keys_take(keys, (Keystroke){.key = key, .shifted = shifted}, now, &input);
    return drain(&input).pressed;
}

/* Strikes a key at each of `count` times. Returns how long its actions are down for. */
static int time_held(Key key, const int *times, int count, int *presses)
{
    TerminalKeys keys = {0};
    int held = 0;
    *presses = 0;
    for (int now = 0, next = 0; now < 10000; now++) {
        for (; next < count && times[next] == now; next++)
            *presses += strike(&keys, key, false, 5000 + now) != 0;
        held += terminal_keys_down(&keys, 5000 + now) != 0;
    }
    return held;
}

/* At 200 units a second, 110 ms is 22 units. */
START_TEST(each_tap_is_one_step)
{
    int presses = 0;
    ck_assert_int_eq(time_held(KEYCODE_W, (int[]){0}, 1, &presses), 110);
    ck_assert_int_eq(time_held(KEYCODE_W, (int[]){0, 300, 600}, 3, &presses), 330);
    ck_assert_int_eq(time_held(KEYCODE_W, (int[]){0, 0, 0}, 3, &presses), 330);
}
END_TEST

START_TEST(every_tap_is_a_press_at_any_pace)
{
    for (int gap = 0; gap < 1500; gap += 7) {
        int presses = 0;
        time_held(KEYCODE_EQUAL, (int[]){0, gap, 2 * gap, 3 * gap}, 4, &presses);
        ck_assert_int_eq(presses, 4);
    }
}
END_TEST

/* The strokes are read at once, or only by a loop of ten frames a second. */
START_TEST(a_held_key_walks_steadily_once_it_repeats_and_is_not_pressed_again)
{
    for (int delay = 250; delay <= 1000; delay += 150) {
        for (int frame = 1; frame <= 100; frame += 99) {
            int times[50] = {0}, presses = 0;
            for (int i = 1; i < 50; i++)
                times[i] = (delay + 40 * (i - 1)) / frame * frame;
            ck_assert_int_eq(time_held(KEYCODE_W, times, 50, &presses),
                             110 + times[49] - times[1] + 110);
            ck_assert_int_le(presses, frame == 1 ? 2 : 4);
        }
    }
}
END_TEST

START_TEST(keys_combine_as_a_player_means_them)
{
    ActionSet running = action_bit(ACTION_FORWARD) | action_bit(ACTION_RUN);
    TerminalKeys keys = {0};
    strike(&keys, KEYCODE_W, true, 1000);
    strike(&keys, KEYCODE_W, true, 1040);
    ck_assert_uint_eq(strike(&keys, KEYCODE_SPACE, false, 1060), action_bit(ACTION_JUMP));
    ck_assert_uint_eq(terminal_keys_down(&keys, 1500), running);
    strike(&keys, KEYCODE_S, false, 1500);
    ck_assert_uint_eq(terminal_keys_down(&keys, 1500), action_bit(ACTION_BACK));

    strike(&keys, KEYCODE_LEFT, false, 5000);
    ck_assert_uint_eq(terminal_keys_down(&keys, 5050), action_bit(ACTION_TURN_LEFT));
    ck_assert_uint_eq(terminal_keys_down(&keys, 5150), 0);

    strike(&keys, KEYCODE_W, false, 6000);
    strike(&keys, KEYCODE_D, false, 6000);
    ck_assert_uint_eq(terminal_keys_down(&keys, 6050),
                      action_bit(ACTION_FORWARD) | action_bit(ACTION_RIGHT));
}
END_TEST

static Drained strike_all(TerminalDecoder *decoder, TerminalKeys *keys, const char *text)
{
    Input input = {.bindings = &default_bindings};
    for (; *text; text++)
        terminal_keys_take(keys, terminal_decoder_feed(decoder, *text, 0), 0, &input);
    input.down = terminal_keys_down(keys, 60000);
    return drain(&input);
}

START_TEST(kitty_keys_go_by_place_and_are_held_until_released)
{
    TerminalDecoder decoder = {0};
    TerminalKeys keys = {.has_releases = true};
    ActionSet forward = action_bit(ACTION_FORWARD), turn = action_bit(ACTION_TURN_LEFT);
    Drained input =
        strike_all(&decoder, &keys, "\33[122::119;;122u\33[D"); /* a French Z, and Left */
    ck_assert_uint_eq(input.down, forward | turn);
    ck_assert_str_eq(input.typed, "z");
    input = strike_all(&decoder, &keys, "\33[1;1:2D\33[122::119;1:3u");
    ck_assert(input.down == turn && !input.pressed && !*input.typed);
    ck_assert_uint_eq(strike_all(&decoder, &keys, "\33[O").down, 0);
    ck_assert_int_eq(decode(&decoder, "\33[99;5u").control, 'c');
}
END_TEST

START_TEST(a_key_soon_after_escape_is_not_taken_for_alt)
{
    TerminalDecoder decoder = {0};
    Input input = {.bindings = &default_bindings};
    decode(&decoder, "\33");
    terminal_keys_take(&(TerminalKeys){0}, terminal_decoder_feed(&decoder, 'v', 60), 60, &input);
    ck_assert_uint_eq(input_take(&input, 1, 1).pressed, action_bit(ACTION_ESCAPE));
    ck_assert_uint_eq(input_take(&input, 1, 1).pressed, action_bit(ACTION_FLY));
}
END_TEST

START_TEST(an_escape_that_may_be_alt_only_closes_a_page_and_keeps_its_key)
{
    TerminalDecoder decoder = {0};
    Input input = {.bindings = &default_bindings, .is_typing = _i};
    terminal_keys_take(&(TerminalKeys){0}, decode(&decoder, "\33v"), 0, &input);
    if (input.is_typing)
        ck_assert_uint_eq(input_take(&input, 1, 1).pressed, action_bit(ACTION_ESCAPE));
    ck_assert_uint_eq(input_take(&input, 1, 1).pressed, action_bit(ACTION_FLY));
    ck_assert_int_eq(input.queued, 0);
}
END_TEST

START_TEST(text_is_typed_and_answers_are_not)
{
    TerminalDecoder decoder = {0};
    Drained input =
        strike_all(&decoder, &(TerminalKeys){0},
                   "A\33[?31u#\33[6;20;10t\177\33_Gi=1;OK\33\\\33[A\33[?62;4;22c\33[?1;0;1024S\r");
    ck_assert_str_eq(input.typed, ((char[]){'A', '#', TYPED_BACKSPACE, TYPED_UP, TYPED_ENTER, 0}));
    TerminalTraits traits = decoder.traits;
    ck_assert(traits.has_releases && traits.has_kitty_graphics && traits.has_sixel);
    ck_assert(traits.cell_width == 10 && traits.cell_height == 20 && traits.sixel_colours == 1024);

    decoder = (TerminalDecoder){0};
    decode(&decoder, "\33[?1u\33_Gi=1;EINVAL:no\33\\\33[?4;6c");
    traits = decoder.traits;
    ck_assert(traits.has_kitty_keys && traits.attribute_reports == 1);
    ck_assert(!traits.has_releases && !traits.has_kitty_graphics && !traits.has_sixel);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, kitty_keys_go_by_place_and_are_held_until_released);
    tcase_add_test(tests, text_is_typed_and_answers_are_not);
    tcase_add_test(tests, sequences_are_read_as_terminfo_lists_them);
    tcase_add_test(tests, unknown_keys_are_swallowed_whole);
    tcase_add_test(tests, a_lone_escape_is_told_from_a_sequence);
    tcase_add_test(tests, the_decoder_recovers_from_any_noise);
    tcase_add_test(tests, a_key_soon_after_escape_is_not_taken_for_alt);
    tcase_add_loop_test(tests, an_escape_that_may_be_alt_only_closes_a_page_and_keeps_its_key, 0,
                        2);
    tcase_add_test(tests, each_tap_is_one_step);
    tcase_add_test(tests, every_tap_is_a_press_at_any_pace);
    tcase_add_test(tests, a_held_key_walks_steadily_once_it_repeats_and_is_not_pressed_again);
    tcase_add_test(tests, keys_combine_as_a_player_means_them);
}
