#include "app/platform/message.h"

#include "tests/support/suite.h"

static const struct {
    const char *text, *terminal, *json;
} cases[] = {
    {"", "", ""},
    {"a \"b\" c\\d", "a \"b\" c\\d", "a \\\"b\\\" c\\\\d"},
    {"\033[2J\n\t\177", "\\x1b[2J\\x0a\\x09\\x7f", "\\u001b[2J\\u000a\\u0009\\u007f"},
    {"é 灯 🏮", "é 灯 🏮", "é 灯 🏮"},
    {"caf\xE9!", "caf\\xe9!", "caf\\u00e9!"},                     /* Latin-1 */
    {"\xC2\x9B", "\\xc2\\x9b", "\\u009b"},                        /* a control in UTF-8 */
    {"\xE7\x81", "\\xe7\\x81", "\\u00e7\\u0081"},                 /* cut off */
    {"\xC0\xAF", "\\xc0\\xaf", "\\u00c0\\u00af"},                 /* too long a form */
    {"\xED\xA0\x80", "\\xed\\xa0\\x80", "\\u00ed\\u00a0\\u0080"}, /* a surrogate */
    {"\xF4\x90\x80\x80", "\\xf4\\x90\\x80\\x80", "\\u00f4\\u0090\\u0080\\u0080"}, /* past Unicode */
};

START_TEST(text_is_escaped)
{
    char escaped[100];
    message_escape(escaped, sizeof escaped, cases[_i].text, ESCAPE_TERMINAL);
    ck_assert_str_eq(escaped, cases[_i].terminal);
    message_escape(escaped, sizeof escaped, cases[_i].text, ESCAPE_JSON);
    ck_assert_str_eq(escaped, cases[_i].json);
}
END_TEST

START_TEST(a_short_buffer_gets_whole_characters)
{
    static const char *const expected[] = {"", "a", "a", "aé", "aé", "aé\\\"", "aé\\\""};
    char escaped[] = "........";
    message_escape(escaped, _i + 1, "aé\"\n", ESCAPE_JSON);
    ck_assert_str_eq(escaped, expected[_i]);
    ck_assert_int_eq(escaped[_i + 1], '.');
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, text_is_escaped, 0, sizeof cases / sizeof *cases);
    tcase_add_loop_test(tests, a_short_buffer_gets_whole_characters, 0, 7);
}
