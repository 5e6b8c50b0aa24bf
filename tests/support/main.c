#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/suite.h"

enum { EXIT_SKIPPED = 77 }; /* as meson reads it */

static const char *argument;

void skip_suite(const char *reason)
{
    printf("skipped: %s\n", reason);
    exit(EXIT_SKIPPED);
}

const char *suite_argument(void)
{
    return argument;
}

const char *test_data(const char *name)
{
    static char path[PATH_MAX];
    const char *folder = getenv("KINLAMP_TEST_DATA");
    if (!folder || !*folder)
        skip_suite("KINLAMP_TEST_DATA is not set");
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

int main(int argc, char **argv)
{
    argument = argc > 1 ? argv[1] : NULL;
    Suite *suite = suite_create(argc > 0 ? argv[0] : "");
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 0); /* meson keeps the time */
    suite_add_tcase(suite, tests);
    add_tests(tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    int run = srunner_ntests_run(runner);
    srunner_free(runner);
    if (run == 0)
        skip_suite("no test was run");
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
