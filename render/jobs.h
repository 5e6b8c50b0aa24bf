/* How the core runs work on several threads without knowing what a thread is. */
#pragma once

#include <stdint.h>

typedef void JobFunction(void *context, int32_t job);

typedef struct Jobs {
    /* Calls `function` for jobs 0 to count - 1, in any order and on any threads, and returns when
     * all are done. If this is NULL the core runs them itself. */
    void (*run)(void *pool, JobFunction *function, void *context, int32_t count);
    void *pool;
} Jobs;

static inline void jobs_run(const Jobs *jobs, JobFunction *function, void *context, int32_t count)
{
    if (jobs->run && count > 1)
        jobs->run(jobs->pool, function, context, count);
    else
        for (int32_t job = 0; job < count; job++)
            function(context, job);
}
