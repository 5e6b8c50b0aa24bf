/* A parallel for: how the core runs work on several threads without knowing what a thread is. */
#pragma once

#include <stdint.h>

/* The most stack that a job uses, in bytes, not counting a view's overlay or a canvas's `present`.
 * Most of it holds one band of a translucent surface, so a frame narrower than the widest needs
 * less. */
enum { JOB_STACK_SIZE = 256 << 10 };

typedef void JobFunction(void *context, int32_t job);

typedef struct Jobs {
    /* Calls `function` for jobs 0 to count - 1, in any order and on any threads, and returns when
     * all are done. If this is NULL the core runs them itself. Each thread that it uses must have
     * JOB_STACK_SIZE to spare. */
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
