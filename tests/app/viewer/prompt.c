/* The on-screen console's line and log. */
#include "app/viewer/hud/prompt.h"

#include <string.h>

#include "input/actions.h"
#include "tests/support/suite.h"

static const char *enter_letters(Prompt *prompt, int count, int taken_back)
{
    for (int i = 0; i < count; i++)
        prompt_type(prompt, 'a');
    for (int i = 0; i < taken_back; i++)
        prompt_type(prompt, KL_TYPED_BACKSPACE);
    return prompt_type(prompt, KL_TYPED_ENTER);
}

START_TEST(a_line_that_was_cut_is_not_run)
{
    Prompt prompt = {0};
    ck_assert_ptr_null(enter_letters(&prompt, PROMPT_LINE_SIZE, 0));
    ck_assert_ptr_nonnull(strstr(prompt.log[PROMPT_LOG_LINES - 1], "too long"));
    ck_assert_ptr_nonnull(enter_letters(&prompt, PROMPT_LINE_SIZE - 1, 0));
    ck_assert_ptr_nonnull(enter_letters(&prompt, PROMPT_LINE_SIZE, 1));
}
END_TEST

START_TEST(a_long_reply_goes_on_in_the_next_line)
{
    Prompt prompt = {0};
    char reply[301] = {0};
    memset(reply, 'b', 300);
    prompt_say(&prompt, reply);
    ck_assert_uint_eq(
        strlen(prompt.log[PROMPT_LOG_LINES - 2]) + strlen(prompt.log[PROMPT_LOG_LINES - 1]), 300);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_line_that_was_cut_is_not_run);
    tcase_add_test(tests, a_long_reply_goes_on_in_the_next_line);
}
