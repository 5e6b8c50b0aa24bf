/* Two jobs of the pool write one variable, so that test_races.py can see a race being reported. */
#include <stdatomic.h>

#include "app/library/kinlamp.h"

enum { JOB_COUNT = 2 };

static atomic_int turn;
static volatile int32_t contested;

/* Relaxed atomics order nothing else, so taking turns this way does not guard the writes. */
static void wait_for_turn(int wanted)
{
    while (atomic_load_explicit(&turn, memory_order_relaxed) < wanted)
        continue;
}

static void write_unguarded(void *context, int32_t job)
{
    (void)context;
    wait_for_turn(job);
    contested = job;
    atomic_fetch_add_explicit(&turn, 1, memory_order_relaxed);
    wait_for_turn(JOB_COUNT); /* so that another thread must take the other job */
}

int main(void)
{
    kl_jobs jobs;
    if (kl_threads_start(&jobs, JOB_COUNT) != JOB_COUNT)
        return 1;
    jobs.run(jobs.pool, write_unguarded, NULL, JOB_COUNT);
    kl_threads_stop(&jobs);
    return 0;
}
