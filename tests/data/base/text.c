/* Reading and writing numbers and poses, against the C library. */
#include "data/base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/suite.h"

static bool parse(const char *text, Fixed16 *number)
{
    return text_parse_number(text, strlen(text), number);
}

START_TEST(reads_signs_fractions_and_exponents)
{
    static const struct {
        const char *text;
        Fixed16 number;
    } cases[] = {{"0", 0},
                 {" +1.5\r\n", 0x18000},
                 {"-.25", -0x4000},
                 {"7.", 0x70000},
                 {"0001E3", 1000 << 16},
                 {"125e-3", 0x2000},
                 {"-1.8E-16", 0},
                 {"0e99999999999999", 0},
                 {"1e-99999999999999", 0},
                 {"0.000000000000000000000000000002e+30", 0x20000},
                 {"0.00000762939453125", 1}, /* half a bit */
                 {"0.00000762939453124999999", 0},
                 {"32767.99999", INT32_MAX}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Fixed16 number = 99;
        ck_assert_msg(parse(cases[i].text, &number), "%s", cases[i].text);
        ck_assert_int_eq(number, cases[i].number);
    }
}
END_TEST

START_TEST(refuses_what_is_no_number_or_too_large)
{
    static const char *const cases[] = {
        "",    " ",   "-",     ".",     "e3",           "1e",          "1e+",
        "+-1", "1 2", "1,5",   "1.2.3", "nan",          "0x10",        "inf",
        "1x",  "- 1", "32768", "-4e4",  "1e9999999999", "32767.999999"};
    Fixed16 number = 0;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ck_assert_msg(!parse(cases[i], &number), "%s", cases[i]);
    ck_assert(!text_parse_number("1\0", 2, &number));
}
END_TEST

START_TEST(agrees_with_the_c_library)
{
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        char text[64];
        snprintf(text, sizeof text, i % 2 ? "%.*f" : "%.*e", random_between(&seed, 0, 12),
                 random_real(&seed, -30000, 30000) / (1 << i % 30));
        Fixed16 number = 0;
        ck_assert(parse(text, &number) && number == lround(strtod(text, NULL) * 65536));
    }
}
END_TEST

START_TEST(writes_the_fewest_digits_that_read_back)
{
    uint64_t seed = 2;
    for (int fraction = 0; fraction < 65536; fraction++) {
        Fixed16 number = random_between(&seed, -32767, 32767) * 65536 + fraction;
        char text[32], shortest[32];
        Writer writer = text_writer(text, sizeof text);
        text_write_number(&writer, number);
        int places = 0;
        do
            snprintf(shortest, sizeof shortest, "%.*f", places++, number / 65536.0);
        while (lround(strtod(shortest, NULL) * 65536) != number);
        Fixed16 back = 0;
        if (!parse(text, &back) || back != number || strlen(text) != strlen(shortest))
            ck_abort_msg("%s, and not %s", text, shortest);
    }
}
END_TEST

START_TEST(a_pose_is_five_numbers)
{
    Pose pose;
    const char *text = "\t1 -2.5  3e2 90\t-0.1\r\n6";
    ck_assert(!text_parse_pose(text, strlen(text), &pose));
    ck_assert(!text_parse_pose(text, 15, &pose));
    ck_assert(text_parse_pose(text, strlen(text) - 1, &pose));
    char line[64];
    Writer writer = text_writer(line, sizeof line);
    text_write_pose(&writer, pose);
    ck_assert_str_eq(line, "1 -2.5 300 90 -0.1");
}
END_TEST

START_TEST(a_writer_drops_what_does_not_fit)
{
    char line[5];
    Writer writer = text_writer(line, sizeof line);
    text_write(&writer, "ab");
    text_write_whole(&writer, 12345);
    text_write(&writer, "c");
    ck_assert_str_eq(line, "ab12");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, reads_signs_fractions_and_exponents);
    tcase_add_test(tests, refuses_what_is_no_number_or_too_large);
    tcase_add_test(tests, agrees_with_the_c_library);
    tcase_add_test(tests, writes_the_fewest_digits_that_read_back);
    tcase_add_test(tests, a_pose_is_five_numbers);
    tcase_add_test(tests, a_writer_drops_what_does_not_fit);
}
