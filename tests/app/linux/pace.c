/* Pacing against simulated screens, since emulated ones have no refresh. */
#include "app/linux/seat/pace.h"

#include "app/library/screen/ticker.h"
#include "tests/support/suite.h"

static const int64_t MILLISECOND = 1000000, SECOND = 1000000000, PERIOD = 16666667;

typedef struct Simulation {
    int frames, ticks;
    int64_t mean_latency; /* from reading input to being seen */
} Simulation;

/* Ten seconds of frames that cost from `cost` to a quarter more, and start up to 1 ms late. */
static Simulation simulate(int64_t cost, bool has_refresh)
{
    uint64_t seed = 3;
    int64_t now = SECOND + 5 * MILLISECOND, latency = 0;
    Display display = {.period = PERIOD};
    Pace pace = {0};
    Ticker ticker = ticker_begin(now);
    Simulation run = {0};
    for (; now < 11 * SECOND; run.frames++) {
        int64_t start = pace_frame_start(&pace, &display);
        start = (start > now ? start : now) + random_between(&seed, 0, MILLISECOND);
        ticker_aim(&ticker, pace_begin_frame(&pace, &display, start));
        while (ticker_take_tick(&ticker))
            run.ticks++;
        ck_assert(ticker_blend(&ticker) >= 0 && ticker_blend(&ticker) < KL_ONE);
        now = start + cost + random_between(&seed, 0, cost / 4);
        pace_end_frame(&pace, now - start);
        if (has_refresh)
            now += PERIOD - now % PERIOD;
        display.shown_at = now;
        latency += now - start;
    }
    run.mean_latency = latency / run.frames;
    return run;
}

START_TEST(every_refresh_gets_a_frame)
{
    for (int64_t cost = MILLISECOND; cost <= 12 * MILLISECOND; cost += MILLISECOND) {
        Simulation run = simulate(cost, true);
        ck_assert_int_ge(run.frames, 599);
        ck_assert(run.ticks >= 998 && run.ticks <= 1002);
    }
}
END_TEST

START_TEST(a_quick_frame_is_started_late)
{
    ck_assert_int_lt(simulate(2 * MILLISECOND, true).mean_latency, PERIOD / 2);
}
END_TEST

START_TEST(without_a_refresh_frames_are_limited)
{
    Simulation run = simulate(MILLISECOND, false);
    ck_assert(run.frames >= 598 && run.frames <= 608);
}
END_TEST

START_TEST(slow_frames_keep_the_games_time)
{
    Simulation run = simulate(80 * MILLISECOND, false);
    ck_assert_int_ge(run.frames, 108); /* 90.5 ms each, with no sleep added */
    ck_assert(run.ticks >= 988 && run.ticks <= 1002);
}
END_TEST

START_TEST(a_stall_is_not_caught_up)
{
    Ticker ticker = ticker_begin(0);
    ticker_aim(&ticker, 3600 * SECOND);
    ck_assert_int_eq(ticker_blend(&ticker), KL_ONE); /* for a program that takes no ticks */
    int ticks = 0;
    while (ticker_take_tick(&ticker))
        ticks++;
    ck_assert_int_eq(ticks, KL_TICKS_A_SECOND / 4);
    ticker_aim(&ticker, 3600 * SECOND + TICK_NANOSECONDS / 4);
    ck_assert_int_eq(ticker_take_tick(&ticker), 0);
    ck_assert_int_eq(ticker_blend(&ticker), KL_ONE / 4);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_refresh_gets_a_frame);
    tcase_add_test(tests, a_quick_frame_is_started_late);
    tcase_add_test(tests, without_a_refresh_frames_are_limited);
    tcase_add_test(tests, slow_frames_keep_the_games_time);
    tcase_add_test(tests, a_stall_is_not_caught_up);
}
