#include <dirent.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "app/library/kinlamp.h"
#include "data/base/jobs.h"
#include "data/math/fixed.h"
#include "tests/support/suite.h"

enum { JOB_LIMIT = 200, PAST_SPINNING = 2000 /* microseconds */ };

static void count_run(void *context, int32_t job)
{
    ((int *)context)[job]++;
}

START_TEST(every_job_runs_once_before_the_batch_ends)
{
    kl_jobs jobs;
    ck_assert_int_eq(kl_threads_start(&jobs, _i), _i);
    uint64_t seed = _i;
    for (int batch = 0; batch < 3000; batch++) {
        int runs[JOB_LIMIT] = {0};
        int32_t count = random_between(&seed, 0, batch % 2 ? 3 : JOB_LIMIT);
        jobs.run(jobs.pool, count_run, runs, count);
        for (int job = 0; job < JOB_LIMIT; job++)
            if (runs[job] != (job < count))
                ck_abort_msg("job %d of %d ran %d times", job, count, runs[job]);
        if (batch % 200 == 0)
            usleep(PAST_SPINNING);
    }
    kl_threads_stop(&jobs);
}
END_TEST

typedef struct Meeting {
    pthread_barrier_t barrier;
    pthread_t worker;
    atomic_int workers_done, workers_deaf;
} Meeting;

/* No thread can leave before each has a job. Workers then outlast the caller's spinning. */
static void meet(void *context, int32_t job)
{
    (void)job;
    Meeting *meeting = context;
    pthread_barrier_wait(&meeting->barrier);
    if (gettid() == getpid())
        return;
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    meeting->workers_deaf += sigismember(&blocked, SIGINT) && sigismember(&blocked, SIGUSR1);
    usleep(PAST_SPINNING);
    meeting->workers_done++;
}

START_TEST(sleeping_workers_wake_block_signals_and_are_waited_for)
{
    kl_jobs jobs;
    Meeting meeting = {0};
    pthread_barrier_init(&meeting.barrier, NULL, _i);
    kl_threads_start(&jobs, _i);
    for (int batch = 1; batch <= 5; batch++) {
        usleep(PAST_SPINNING);
        jobs.run(jobs.pool, meet, &meeting, _i);
        ck_assert_int_eq(meeting.workers_done, batch * (_i - 1));
        ck_assert_int_eq(meeting.workers_deaf, batch * (_i - 1));
    }
    kl_threads_stop(&jobs);

    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    ck_assert(!sigismember(&blocked, SIGUSR1));
}
END_TEST

static sem_t held, released;

static void hold_thread(int number)
{
    (void)number;
    sem_post(&held);
    sem_wait(&released);
}

static void find_worker(void *context, int32_t job)
{
    (void)job;
    Meeting *meeting = context;
    sigset_t none;
    sigemptyset(&none);
    if (gettid() != getpid()) {
        meeting->worker = pthread_self();
        pthread_sigmask(SIG_SETMASK, &none, NULL);
    }
    pthread_barrier_wait(&meeting->barrier);
}

START_TEST(a_stuck_worker_with_no_job_holds_up_nobody)
{
    kl_jobs jobs;
    Meeting meeting = {0};
    pthread_barrier_init(&meeting.barrier, NULL, 2);
    sem_init(&held, 0, 0);
    sem_init(&released, 0, 0);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = hold_thread}, NULL);
    kl_threads_start(&jobs, 2);
    jobs.run(jobs.pool, find_worker, &meeting, 2);
    pthread_kill(meeting.worker, SIGUSR1);
    sem_wait(&held);

    int runs[JOB_LIMIT] = {0};
    jobs.run(jobs.pool, count_run, runs, JOB_LIMIT);
    ck_assert_int_eq(runs[JOB_LIMIT - 1], 1);
    sem_post(&released);
    kl_threads_stop(&jobs);
}
END_TEST

static void fill_stack(void *barrier, int32_t job)
{
    volatile uint8_t bytes[JOB_STACK_SIZE];
    for (size_t i = sizeof bytes; i > 0; i--) /* downward, so as not to miss the guard page */
        bytes[i - 1] = (uint8_t)job;
    pthread_barrier_wait(barrier);
}

START_TEST(a_worker_has_a_jobs_stack_where_the_default_is_small)
{
    enum { MUSL_STACK_SIZE = 128 << 10 };
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, MUSL_STACK_SIZE);
    ck_assert_int_eq(pthread_setattr_default_np(&small), 0);
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, 2);
    kl_jobs jobs;
    ck_assert_int_eq(kl_threads_start(&jobs, 2), 2);
    jobs.run(jobs.pool, fill_stack, &barrier, 2);
    kl_threads_stop(&jobs);
}
END_TEST

static int count_sleeping_threads(void)
{
    int count = 0;
    DIR *tasks = opendir("/proc/self/task");
    ck_assert_ptr_nonnull(tasks);
    for (struct dirent *task = readdir(tasks); task; task = readdir(tasks)) {
        char path[sizeof task->d_name + 32];
        char state = 0;
        snprintf(path, sizeof path, "/proc/self/task/%s/stat", task->d_name);
        FILE *file = task->d_name[0] == '.' ? NULL : fopen(path, "r");
        if (file) {
            count += fscanf(file, "%*s (%*[^)]) %c", &state) == 1 && state == 'S';
            fclose(file);
        }
    }
    closedir(tasks);
    return count;
}

START_TEST(idle_workers_fall_asleep)
{
    kl_jobs jobs;
    kl_threads_start(&jobs, _i);
    int runs[JOB_LIMIT] = {0};
    jobs.run(jobs.pool, count_run, runs, JOB_LIMIT);
    for (int tries = 0; tries < 5000 && count_sleeping_threads() < _i - 1; tries++)
        usleep(PAST_SPINNING);
    ck_assert_int_eq(count_sleeping_threads(), _i - 1);
    kl_threads_stop(&jobs);
}
END_TEST

START_TEST(the_default_follows_the_affinity_mask)
{
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    kl_jobs jobs;
    ck_assert_int_eq(kl_threads_start(&jobs, 0), int_min(CPU_COUNT(&cores), 16));
    kl_threads_stop(&jobs);

    CPU_ZERO(&cores);
    CPU_SET(sched_getcpu(), &cores);
    ck_assert_int_eq(sched_setaffinity(0, sizeof cores, &cores), 0);
    ck_assert_int_eq(kl_threads_start(&jobs, 0), 1);
    ck_assert(!jobs.run);
    kl_threads_stop(&jobs);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_job_runs_once_before_the_batch_ends, 2, 7);
    tcase_add_loop_test(tests, sleeping_workers_wake_block_signals_and_are_waited_for, 2, 5);
    tcase_add_test(tests, a_stuck_worker_with_no_job_holds_up_nobody);
    tcase_add_test(tests, a_worker_has_a_jobs_stack_where_the_default_is_small);
    tcase_add_loop_test(tests, idle_workers_fall_asleep, 2, 4);
    tcase_add_test(tests, the_default_follows_the_affinity_mask);
}
