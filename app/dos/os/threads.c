/* kl_threads_start() on DOS, which has one thread. */
#include "app/library/kinlamp.h"

int kl_threads_start(kl_jobs *jobs, int count)
{
    (void)count;
    if (jobs)
        *jobs = (kl_jobs){0};
    return 1;
}

void kl_threads_stop(kl_jobs *jobs)
{
    (void)jobs;
}
