/* kl_threads_start() on Linux: a thread pool that runs the jobs of a frame.
 *
 * A batch is over in a fraction of a millisecond, so there are no locks. The caller publishes one
 * by setting `unclaimed`, and every thread, the caller too, claims jobs by counting that down. A
 * batch ends when its jobs have ended: a worker that is asleep or has lost its core holds up
 * nobody. */
#include "app/linux/os/threads.h"

#include <linux/futex.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "app/library/kinlamp.h"
#include "app/linux/os/clock.h"
#include "app/linux/os/signals.h"
#include "data/math/fixed.h"

enum {
    USEFUL_THREADS = 16,       /* a frame has too few jobs to keep more threads busy */
    SPIN_NANOSECONDS = 300000, /* bridges the batches of a frame, but not the rest between frames */
    CACHE_LINE = 64,
    STOPPING = -(1 << 30), /* far below what failed claims can count down to */
};

/* An atomic counter that threads can sleep on until it changes. */
typedef struct Futex {
    alignas(CACHE_LINE) atomic_int value;
    atomic_int sleepers;
} Futex;

typedef struct ThreadPool {
    Futex unclaimed; /* 0 or less between batches, and at last STOPPING or less */
    Futex unfinished;
    atomic_int started;
    JobFunction *function; /* the batch, which is constant while a claimed job is unfinished */
    void *context;
    int32_t count;
    int64_t spin_nanoseconds;
    int worker_count;
    pthread_t workers[KL_THREAD_LIMIT];
} ThreadPool;

/* The pause instruction, which lets a second hardware thread on the core run during a spin. */
#if defined(__x86_64__) || defined(__i386__)
#define RELAX() __builtin_ia32_pause()
#else
#define RELAX() ((void)0)
#endif

/* Returns when the value is no longer `seen`, and sometimes sooner. */
static void futex_wait(Futex *futex, int seen, int64_t spin_nanoseconds)
{
    for (int64_t end = clock_now() + spin_nanoseconds; clock_now() < end;) {
        if (futex->value != seen)
            return;
        RELAX();
    }
    futex->sleepers++;
    syscall(SYS_futex, &futex->value, FUTEX_WAIT_PRIVATE, seen, NULL);
    futex->sleepers--;
}

/* Call this after changing the value. A thread not yet counted as a sleeper will see the change
 * instead. */
static void futex_wake(Futex *futex, int threads)
{
    if (futex->sleepers > 0)
        syscall(SYS_futex, &futex->value, FUTEX_WAKE_PRIVATE, threads);
}

static void do_unclaimed_jobs(ThreadPool *pool)
{
    int done = 0;
    for (int left = pool->unclaimed.value--; left > 0; left = pool->unclaimed.value--, done++)
        pool->function(pool->context, pool->count - left);
    if (done && atomic_fetch_sub(&pool->unfinished.value, done) == done)
        futex_wake(&pool->unfinished, 1);
}

static void *run_worker(void *shared)
{
    ThreadPool *pool = shared;
    pool->started++;
    for (int seen = 0; seen > STOPPING; seen = pool->unclaimed.value) {
        if (seen > 0)
            do_unclaimed_jobs(pool);
        else
            futex_wait(&pool->unclaimed, seen, pool->spin_nanoseconds);
    }
    return NULL;
}

static void run_batch(void *shared, JobFunction *function, void *context, int32_t count)
{
    ThreadPool *pool = shared;
    pool->function = function;
    pool->context = context;
    pool->count = count;
    pool->unfinished.value = count;
    pool->unclaimed.value = count;
    if (count > 1)
        futex_wake(&pool->unclaimed, count - 1);
    do_unclaimed_jobs(pool);
    for (int left = pool->unfinished.value; left > 0; left = pool->unfinished.value)
        futex_wait(&pool->unfinished, left, pool->spin_nanoseconds);
}

static int count_cores(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

int thread_start(pthread_t *thread, void *(*function)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    sigset_t before = signals_block_all();
    int error = pthread_create(thread, &attributes, function, argument);
    signals_restore(&before);
    pthread_attr_destroy(&attributes);
    return error;
}

static void start_workers(ThreadPool *pool, int count)
{
    while (pool->worker_count < count &&
           thread_start(&pool->workers[pool->worker_count], run_worker, pool) == 0)
        pool->worker_count++;
    /* A thread that is still starting may hold a lock, which a fork would inherit for ever. */
    while (pool->started < pool->worker_count)
        sched_yield();
}

int kl_threads_start(kl_jobs *jobs, int count)
{
    if (!jobs)
        return 1;
    const int cores = count_cores();
    const int threads = count ? int_min(count, KL_THREAD_LIMIT) : int_min(cores, USEFUL_THREADS);
    ThreadPool *pool = threads > 1 ? aligned_alloc(alignof(ThreadPool), sizeof(ThreadPool)) : NULL;
    *jobs = (kl_jobs){pool ? run_batch : NULL, pool};
    if (!pool)
        return 1;
    /* With more threads than cores, one that spins keeps out one that has work. */
    *pool = (ThreadPool){.spin_nanoseconds = threads <= cores ? SPIN_NANOSECONDS : 0};
    start_workers(pool, threads - 1);
    return pool->worker_count + 1;
}

void kl_threads_stop(kl_jobs *jobs)
{
    if (!jobs || jobs->run != run_batch)
        return;
    ThreadPool *pool = jobs->pool;
    pool->unclaimed.value = STOPPING;
    futex_wake(&pool->unclaimed, pool->worker_count);
    for (int i = 0; i < pool->worker_count; i++)
        pthread_join(pool->workers[i], NULL);
    free(pool);
    *jobs = (kl_jobs){0};
}
