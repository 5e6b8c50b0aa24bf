/* What every Check suite shares. A suite is one executable, and defines add_tests(). */
#pragma once

#include <check.h>
#include <stdint.h>

void add_tests(TCase *tests);

/* The program's first argument, or NULL. */
const char *suite_argument(void);

/* Ends the suite, and has it counted as skipped. Call it from add_tests(). */
_Noreturn void skip_suite(const char *reason);

/* The path of `name` in $KINLAMP_TEST_DATA, until the next call. If that is not set the suite ends
 * as skipped, so a suite that needs the data calls this first from add_tests(). */
const char *test_data(const char *name);

/* A seeded sequence, for property tests. Start from any state. */
uint32_t random_next(uint64_t *state);
int32_t random_between(uint64_t *state, int32_t low, int32_t high); /* both included */
double random_real(uint64_t *state, double low, double high);
